import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ashroad.engine.errors import Refused
from ashroad.necromunda.catalogue.book import built_in
from ashroad.necromunda.catalogue.entries import KINDS, Skill, WeaponType
from ashroad.services import packs
from ashroad.services.catalogue import catalogue, custom_entries, save_entries
from ashroad.store.store import Store

HEADER = {"format": "ashroad-pack", "version": 1}
PACK = HEADER | {
    "weapons": [
        {"name": "Lasgun", "cost": 5},
        {
            "name": "Rivet café",
            "category": "Pistol",
            "rarity": "R9",
            "profiles": [{"short": 6, "long": 12, "ap": -1, "ammo": 4, "traits": ["Sidearm"]}],
        },
    ],
    "chassis": [{"name": "Hauler", "stats": {"m": 5, "hnd": 7}, "hardpoints": [{"arcs": ["Front", "Left"]}]}],
    "gang_types": [{"name": "Salters", "founding_rarity": {"Leader": 10}}],
}


@pytest.fixture
def read(tmp_path):
    def run(content):
        path = tmp_path / "pack.json"
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return packs.read_pack(path)

    return run


def test_every_built_in_entry_survives_a_pack(store, tmp_path):
    save_entries(store, list(built_in()))
    packs.save_pack(store, tmp_path / "all.json")
    assert {(e.kind, e.key): e for e in packs.read_pack(tmp_path / "all.json")} == {
        (e.kind, e.key): e for e in built_in()
    }


def test_loading_is_one_step_of_undo_and_survives_a_restart(store, read):
    entries = read(PACK)
    assert [len(group) for group in packs.preview(store, entries)] == [3, 1, 0, 0]
    packs.load_pack(store, entries, "Club")
    store.close()
    with Store(store.path) as again:
        assert catalogue(again).get(WeaponType, "lasgun").cost == 5
        assert not packs.preview(again, entries).changes
        assert again.undo() == "Load the pack Club"
        assert not custom_entries(again)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_pack_as_a_person_types_it_reads_as_the_clean_one(read, encoding):
    text = json.dumps(PACK, indent=2, ensure_ascii=False).replace("\n", "\r\n")
    for clean, typed in {
        '"gang_types"': '"Gang Types"',
        '"name"': '"Name"',
        '"Pistol"': '" pistol"',
        "Rivet café": "Rivet\u00a0 café",
        '"version": 1': '"version": 1.0',
        '"R9"': '"r9"',
        '"Left"': '"LEFT"',
        '"Leader"': '"leader"',
        '"m": 5': '"M": "5\\""',
        '"hnd": 7': '"Hnd": "7+"',
        '"ap": -1': '"AP": "−1"',
        '"cost": 5': '"cost": "5", "notes": null',
    }.items():
        assert clean in text
        text = text.replace(clean, typed)
    assert read(text.encode(encoding)) == read(PACK)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (
            HEADER | {"weapons": [{"name": "A"}, {"name": "B", "cost": "lots"}]},
            r"entry 2 \(“B”\), cost: it should",
        ),
        (
            HEADER | {"weapons": [{"name": "A", "profiles": [{"rnage": 3}]}]},
            "profiles › 1 › rnage: there is no",
        ),
        (HEADER | {"weapons": [{"name": "A", "rarity": "often"}]}, "rarity: it should be C, E"),
        (HEADER | {"weapons": [{"name": "A"}, {"name": "a", "cost": 1}]}, "listed twice"),
        (HEADER | {"skills": [{"name": "A"}]}, "skill_set: it is needed"),
        (HEADER | {"weapons": [{"name": "A", "cost": None}]}, "cost: it should be a valid integer"),
        (HEADER | {"spells": []}, "no kind of entry"),
        (HEADER | {"skills": [{}] * 5001}, "more than 5,000 entries"),
        (HEADER, "no entries"),
        (PACK | {"version": 2}, "version “2”"),
        (PACK | {"game": "commands"}, "another game"),
        ([1], "not an Ashroad pack"),
        (b'{"format": "ashroad-pack",\n}', "not JSON at line 2"),
        (b'{"cost": 1, "Cost": 2}', "given twice"),
        ('{"name": "café"}'.encode("cp1252"), "not UTF-8"),
        pytest.param(b"[" * 14 + b"]" * 14, "nested more than 12", id="deep"),
        pytest.param(b"[" * 500_000, "nested more than 12", id="very deep"),
        pytest.param(b"9" * 50_000, "far too long", id="long number"),
        pytest.param(b" " * 2_000_001, "larger than 2 MB", id="large"),
    ],
)
def test_a_bad_pack_is_refused_whole_with_the_entry_and_the_cause(read, content, cause):
    with pytest.raises(Refused, match=cause):
        read(content)


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3),
    max_leaves=5,
)


def places(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


@settings(max_examples=200)
@given(data=st.data())
def test_a_mangled_pack_is_refused_in_one_line_or_reads_as_sound_entries(read, data):
    samples = {kind: [built_in().all(entry)[1].model_dump(mode="json")] for kind, entry in KINDS.items()}
    pack = json.loads(json.dumps(data.draw(st.sampled_from([PACK, HEADER | samples]))))
    spots = list(places(pack))
    holder, key = spots[data.draw(st.integers(0, len(spots) - 1))]
    holder[key] = data.draw(JUNK | st.just("\ud800"))
    raw = json.dumps(pack).encode()
    if data.draw(st.booleans()):
        cut = data.draw(st.integers(0, len(raw)))
        raw = raw[:cut] + data.draw(st.binary(max_size=2)) + raw[cut + 1 :]
    try:
        entries = read(raw)
    except Refused as refusal:
        assert len(str(refusal).encode().splitlines()) == 1
    else:
        assert all(type(entry).model_validate_json(entry.model_dump_json()) == entry for entry in entries)


def test_a_renamed_entry_moves_and_never_lands_on_another(store):
    first, second = (Skill(name=name, skill_set="Club") for name in ("Haggle", "Barter"))
    packs.put_entry(store, first)
    packs.put_entry(store, second, first)
    assert list(custom_entries(store)) == [second]
    with pytest.raises(Refused, match="in the catalogue already"):
        packs.put_entry(store, Skill(name="barter", skill_set="Other"))


def test_a_pack_is_never_saved_over_the_campaign(store, read):
    packs.load_pack(store, read(PACK), "Club")
    with pytest.raises(Refused, match="the campaign itself"):
        packs.save_pack(store, store.path)
