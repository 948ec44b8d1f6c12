"""Situation files that are heavy for the odds: plausible ones, and some at or past the budget."""


def weapon(name, strength, ap, damage, *traits, ammo=4):
    line = {"short": 12, "long": 24, "acc_short": 0, "acc_long": 0, "strength": strength, "ap": ap}
    return {"name": name, **line, "damage": damage, "ammo": ammo, "traits": list(traits)}


def guns(number, rapid=2):
    traits = f"Rapid Fire ({rapid})", "Crew Operated"
    return [weapon(f"gun {n}", 5 + n % 3, -1, 1 + n % 3, *traits) for n in range(number)]


def vehicle(id, gang, hp=4, weapons=(), m=8):
    line = {"m": m, "front": 5, "side": 4, "rear": 4, "hp": hp, "handling": 7, "save": 4, "bs": 4, "cool": 7}
    return {"id": id, "gang": gang, "vehicle": line, "weapons": list(weapons)}


def fighter(id, gang, a=1, w=1, weapons=(), **state):
    line = {"m": 5, "ws": 3, "bs": 4, "s": 4, "t": 4, "w": w, "i": 4, "a": a, "cool": 7, "save": 5}
    return {"id": id, "gang": gang, "fighter": line, "weapons": list(weapons), "state": state}


def act(model, action, target, weapons):
    return {
        "model": model,
        "action": action,
        "attacks": [{"weapon": w["name"], "target": target} for w in weapons],
    }


def hit(target, damage=2):
    return {"hit": target, "strength": 6, "ap": -1, "damage": damage}


END = {"end_phase": True}


def fire_all(number, hp, rapid=2):
    armed = guns(number, rapid)
    return [vehicle("a", "a", weapons=armed), vehicle("b", "b", hp, guns(2))], [
        act("a", "fire_all", "b", armed)
    ]


def duel(rounds, rapid=1):
    armed = guns(1, rapid)
    turns = [act("a", "fire_all", "b", armed), act("b", "fire_all", "a", armed), END]
    return [vehicle("a", "a", 3, armed), vehicle("b", "b", 3, armed)], turns * rounds


def focus(shooters):
    armed, ids = guns(1), [f"a{n}" for n in range(shooters)]
    models = [*(vehicle(id, "a", weapons=armed) for id in ids), vehicle("b", "b", 6, guns(1))]
    return models, [*(act(id, "fire_all", "b", armed) for id in ids)]


def chain(length, *after):
    impacts = []
    for n in reversed(range(length)):
        impacts = [{"with": f"b{n}", "their_arc": "side", "pushed_into": impacts}]
    models = [vehicle("a", "a"), *(vehicle(f"b{n}", "b", 3) for n in range(length))]
    return models, [{"model": "a", "action": "ram", "impacts": impacts}, *after]


def shelled(number, rounds=1):
    models = [vehicle(f"v{n}", "ab"[n % 2], 3) for n in range(number)]
    return models, [*(hit(model["id"]) for model in models), END] * rounds


def fallen(number, rounds):
    down = {"status": "seriously_injured", "wounds": 0}
    return [fighter(f"f{n}", "ab"[n % 2], **down if n % 4 < 2 else {}) for n in range(number)], [END] * rounds


def brawl(attacks, wounds, foe=None):
    blades = [
        weapon("sword", "S+1", -2, 1, "Melee", "Parry", "Power", ammo=0),
        weapon("axe", "S+2", -1, 2, "Melee", "Rending", "Shock", "Pulverise", ammo=0),
    ]
    foe = foe or fighter("b", "b", attacks, wounds, blades)
    return [fighter("a", "a", attacks, wounds, blades), foe], [act("a", "charge", "b", blades)]


PLAUSIBLE = {
    "fire all, two weapons at 8 hp": fire_all(2, 8),
    "fire all, three weapons at 6 hp": fire_all(3, 6),
    "fire all, four weapons at 11 hp": fire_all(4, 11, rapid=1),
    "four vehicles fire at one": focus(4),
    "two vehicles trade fire for a round": duel(1),
    "a chain of four": chain(4),
    "a chain of two, then an end phase": chain(2, END),
    "six vehicles hit, then an end phase": shelled(6),
    "twelve fighters take an end phase": fallen(12, 1),
    "twelve fighters recover for two rounds": fallen(12, 2),
    "a charge with six dice": brawl(4, 3),
    "a charge with six dice at a vehicle": brawl(4, 3, vehicle("b", "b", 6, guns(2))),
    "fifteen hits on one vehicle": ([vehicle("b", "b", 8, guns(2))], [hit("b")] * 15),
}
EXTREME = {
    "two vehicles trade fire for two rounds": duel(2),
    "thirty hits on one vehicle": ([vehicle("b", "b", 8, guns(2))], [hit("b")] * 30),
    "twenty weapons at 40 hp": fire_all(20, 40, rapid=12),
    "a duel of a hundred rounds": duel(100, rapid=2),
    "a chain of nine, then an end phase": chain(9, END),
    "a hundred vehicles hit for four rounds": shelled(100, 4),
    "a hundred fighters recover for five hundred rounds": fallen(100, 500),
    "a charge with fourteen dice": brawl(12, 40),
    "five hundred hits": ([vehicle("b", "b", 40, guns(20))], [hit("b", 12)] * 500),
    "five hundred hits on a fighter": ([fighter("b", "b", w=40)], [hit("b", 1)] * 500),
}


def document(situation):
    return dict(zip(("models", "steps"), situation, strict=True))
