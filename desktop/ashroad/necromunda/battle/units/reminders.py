"""Rules that the app leaves to the players, each shown at the step where it matters."""

from ashroad.necromunda import lasting

from ..rules import ABILITIES, Moment, ability, find, trait

DEPLOY, PANEL, SHOOT, FIGHT, DEFEND, COOL, RECOVER, CAMPAIGN = Moment

trait("Demolitions", "In close combat against scenery, it makes one attack that always hits.", FIGHT)
trait("Esoteric", "It takes no accessories or upgrades.", CAMPAIGN)
trait("Exclusive", "Only its own gang's list sells it.", CAMPAIGN)
trait("Fixed", "Emplaced: a fighter in base contact may fire it, or spend a Double action moving it.", SHOOT)
trait("Haemophagic", "+1 on the Toxin roll against a target that it has hit before.", SHOOT, FIGHT)
trait("Defoliate", "Plants take D3 Damage, and Brainleaf Zombies lose a Wound.", SHOOT)
trait("Haywire", "It wounds vehicles on a flat 4+.", SHOOT, FIGHT)
trait("Deflagrate", "A hit that harms a fighter causes one more.", SHOOT, FIGHT)
trait("Firestorm", "The nearest model that it hits takes a hit for each bullet.", SHOOT)
trait("Exterminator", "A one-use flamer under the barrel: see its rule in your book.", SHOOT)
trait("Gold-plated gun", "One Ammo test a battle may be rolled again.", SHOOT)

_LINES: dict[str, tuple[str, *tuple[Moment, ...]]] = {
    "Clamber": ("Climbing costs it no extra movement.", PANEL),
    "Infiltrate": ('It may deploy last, anywhere unseen and over 6" from enemy fighters.', DEPLOY),
    "Tracked": ("Difficult and dangerous ground cost no extra movement.", PANEL),
    "Wheeled and Tracked": ("Difficult and dangerous ground cost no extra movement.", PANEL),
    "Hybrid Drive": ("It counts as both Wheeled and Tracked.", PANEL),
    "Waterborne": ('As it activates, it slides ahead: D3" for a skiff, D6" for a barge.', PANEL),
    "Pneumatic radials": ("Difficult ground costs it no extra movement.", PANEL),
    "Bio-scanner": ("As a sentry it spots in every direction, at +1.", DEPLOY),
    "Cameleoline cloak": ("After an activation without moving, shots at it are at −2.", DEFEND),
    "Chem-synth": (
        "After a passed Intelligence test, its Gas and Toxin face 1 less Toughness.",
        SHOOT,
        FIGHT,
    ),
    "Data-thief": ("The opponent shows one gang tactic at random.", DEPLOY),
    "Drop rig": ('A Basic action at an edge lowers it up to 12".', PANEL),
    "Falsehood": ("It is no target until it attacks, or until the second End phase.", DEFEND),
    "Grapnel launcher": ('A Double action moves it 12" in a straight line, to any level.', PANEL),
    "Halo device": ("It may pass a Lasting Injury to a friend.", DEFEND),
    "Harrier-skulls": ("An Exotic Beast must pass an Intelligence test to attack it.", DEFEND),
    "Holochromatic field": ("−2 to be shot and −1 to be struck. Each attack, a 1 turns it off.", DEFEND),
    "Lho sticks": ('Dull-witted friends within 6" may use its Cool.', PANEL),
    "Magnacles": (
        "A Basic action chains an enemy in base contact who fails an Initiative test.",
        PANEL,
        FIGHT,
    ),
    "Photo-lumen": ('It sees 9" farther in the dark, and is never Hidden.', SHOOT, DEFEND),
    "Second best": ("A Simple action trades a Flesh Wound for being Intoxicated.", PANEL),
    "Wild snake": ("A Simple action trades a Flesh Wound for being Intoxicated.", PANEL),
    "Stimm-slug stash": (
        "Once a battle: lose a Flesh Wound, and +2 M, S and T for the round.",
        PANEL,
        DEFEND,
    ),
    "Sky mantle": ('A Double action, 12" from all enemies, makes it Hidden.', PANEL),
    "Rocket pack": ('Once a battle, a charge caster within 3" passes its Ammo test.', PANEL),
    "Book of the Redemption": (
        'A Basic action lets friends within 6" re-roll charges or hit rolls of 1.',
        PANEL,
    ),
    "Bomb delivery rats": ("A Basic action sends a grenade off on a rat.", PANEL),
    "Gun skull": ("It adds a S2 Rapid Fire shot at its owner's target.", SHOOT),
    lasting.BITTER_ENMITY.name: ("It has Berserker against the gang that injured it.", FIGHT),
    lasting.UNRELIABLE.name: (f"{lasting.UNRELIABLE.effect}.", CAMPAIGN),
}
for _name, (_text, *_moments) in _LINES.items():
    ability(_name, _text, *_moments)


def _by_the_book(names: str, *moments: Moment) -> None:
    text = "It matters between battles." if CAMPAIGN in moments else "See its rule in your book."
    for name in names.split("; "):
        ability(name, text, *moments)


_CHEMS = {
    "Frenzon": "Nerves of Steel, True Grit, Unstoppable and Berserker, and its weapons are Reckless",
    "Ghast": "a D6 for a Wyrd power, Insanity or both",
    "Icrotic slime": "a test for each physical characteristic to raise it by D3, at the cost of its wits",
    "Kalma": "no action without 12 or more on 2D6 and Toughness",
    "Obscura": 'a Movement of D6", and its weapons are Reckless',
    "Slaught": "WS 2+, I 2+ and one more Attack",
    "Spur": "+2 Movement and I 2+, until 2D6 and Toughness reach 10 in an End phase",
}
for _name, _text in _CHEMS.items():
    ability(_name, f"A dose means {_text}.", PANEL, SHOOT, FIGHT, DEFEND)
ability("Frenzon collar", "It is always on Frenzon.", PANEL, grants=("Frenzon",))
_by_the_book(
    "Archaeotech device; Chrono-crystal; Malefic artefact; Psi-grub; Threadneedle worms; Xenoculum; "
    "Lord of the Rats; Blazing Faith; Devotional Frenzy; Psi-touched; Doppelganger; Acrobatic; Somersault; "
    "Immovable Stance; Naaargah!; Unleash the Beast; Walk It Off; Big Brother; Bring It On!; Steady Hands; "
    "Cold & Calculating; Non-verbal Communication; Team Work; Threat Response; Got Your Six; Stormwalker; "
    "Born of the Wastes; Beast Handler; Bring It Down; Flight; Pious; Fanatical; Psychoteric Whispers; "
    "Arachni-rig jump boosters; Bate; Born in the Saddle; Burrowing; Call the Storm; Cranial Governors; "
    "Excavation Automata; Fanatical Fervour; Fear Inducing; Focus of Faith; Horrific; Intelligent Control; "
    "Jump booster; Long Leash; One of the Faithful; Psychomancer's harness; Psychoteric Mastery; "
    "Psychoteric Node; Rake Away; Regeneration; Righteous Warrior; Rule of Iron; Sensor Array; "
    "Combat Chems Stash; Slow Witted; The Path We Follow; Untamed; Wall Scuttler; Watchdog",
    PANEL,
)
_by_the_book(
    "Shotgun Savant; Weaponsmith; Photonic Engineer; Gadgeteer; Eyes of the Wasteland; Ammo Hoppers; "
    "Move and Shoot; Sensor Suite; Superior Weapons Array; Twin-linked; Weapons Platform",
    SHOOT,
)
_by_the_book(
    "Take Down; Combat Virtuoso; Hit & Run; Fists of Steel; King Hit; Helmawr's Justice; Loyal; "
    "Restraint Protocols; Avatar of Blood; Bloodlust; Crimson Haze; Frenzy; Killing Blow; Slaughterborn; "
    "Venomous Bite",
    FIGHT,
)
_by_the_book("Unshakable Conviction; Lightning Reflexes; Rad-phaged; Stubborn to the Last", FIGHT, DEFEND)
_by_the_book(
    "Faceless; Iron Man; Mental Mastery; Nobody Pushes Kin Around; Hexagrammic fetish; Bodyguard; "
    "Faithful Protector; From the Shadows; Guard Exosuit; Hard to Kill; Hardcase; Incombustible hauberk; "
    "Loyal Protector; Mask (Butcher); Mask (Cutter); Mask (Initiate); Mask (Skinner); Mobile Bulwark; "
    "Nimble; Poison Blood; Small Target; Tenacious; Van Saar Protective Gear",
    DEFEND,
)
_by_the_book("Combat Focus; Dependable Like Kin", COOL)
_by_the_book("Automated Repair Systems", RECOVER)
_by_the_book("Fake Out; Ever Vigilant; Restless Faith; Dome runner map", DEPLOY)
_by_the_book(
    "Connected; Fixer; Savvy Trader; Scavenger's Eye; Rumour-monger; Guilder Contacts; Cred sniffer; "
    "Where There's Scrap, There's Creds!; Chemical Bonds Never Break; There's Always Another Secret; "
    "Exotic furs; Forged guilder seal; Gold-plated gun; Isotropic fuel rod; Mnemonic inload spike; "
    "Mung vase; Opulent jewellery; Sanctioning writ; Skinblade; Stinger mould; Suspensor harness; "
    "Uphive raiments; Ironhead container; Cargo Load; Trailers; Jury-rigged; Custom; Gang Leader; "
    "Gang Fighter; Vehicle Crew; Tools of the Trade; Promotion; Fast Learner; Devout Masses; "
    "Palanite Specialist; Master of Cyberteknika; Valuable",
    CAMPAIGN,
)
for _name in ("Frag trap", "Gas trap", "Melta trap"):
    ability(_name, "A booby trap to place. When it goes off, use Apply a hit.", DEPLOY)

_IN_THE_PROFILE = (
    "Extra armour; Reinforced armour; All-wheel steering; Tyre claws; Nitro burner; Weapon hardpoint; "
    "Ridgehauler Trailer; Lobo chip; Cortex-cogitator; Bionic eye; Bionic arm; Bionic leg; "
    "Skeletal enhancers; Aortic supercharger"
)
for _name in _IN_THE_PROFILE.split("; "):
    ability(_name, "Already counted in the profile.")
for _row in (*lasting.INJURIES.values(), *lasting.DAMAGE.values()):
    if find(_row.name, on_weapon=False)[0] not in ABILITIES.values():
        ability(_row.name, f"{_row.effect}.", CAMPAIGN)
