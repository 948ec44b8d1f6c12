import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ashroad.engine.errors import Refused
from ashroad.exchange import chat, limits
from ashroad.exchange.reading import read_bytes
from ashroad.necromunda.gang.limits import problems
from ashroad.services.demo import fill_demo
from ashroad.services.exchange import exporting, importing
from ashroad.services.roster.books import load_gangs
from ashroad.services.roster.listing import listing
from ashroad.store.store import Store
from tests.support.outside_files import (
    ROSTER,
    ROWS,
    delimited,
    ganger,
    ods,
    ods_row,
    planned,
    xlsx,
    yaktribe,
    zipped,
)

UNSUPPORTED = {
    "1995": b'<?xml version="1.0"?>\n<gang><ganger><m>4</m></ganger></gang>',
    "BattleScribe": b'\xef\xbb\xbf<?xml version="1.0"?><roster battleScribeVersion="2.03"></roster>',
    "BattleScribe roster": zipped({"list.ros": "<roster/>"}),
    "PDF": b"%PDF-1.7\n\xe2\xe3\xcf\xd3",
    "zipped": zipped({"word/document.xml": "<document/>"}),
    "another kind": b"[1, 2]",
    "not a? ?(text|spreadsheet)": b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR",
}


@pytest.mark.parametrize("what", UNSUPPORTED)
def test_other_formats_are_known_by_their_content(store, what):
    with pytest.raises(Refused, match=f"{what}.*not supported"):
        planned(store, UNSUPPORTED[what], "gang.json")


TOO_MUCH = {
    "20 MB": lambda: b" " * (limits.BYTES + 1),
    "nested more than 32": lambda: b'{"gang":' + b"[" * 40 + b"]" * 40 + b"}",
    "32 deep": lambda: b"[" * 200_000,
    "5,000 rows": lambda: "Name,Type\n" + "Ash,Gunner\n" * limits.ROWS,
    "1,000 models": lambda: "Name,Type\n" + "Ash,Gunner\n" * (limits.MODELS + 1),
    "200 columns": lambda: "Name,Type" + ",x" * limits.COLUMNS + "\nAsh,Gunner",
    "200 items": lambda: "Name,Type,Equipment\nAsh,Gunner,999x Axe",
    "120 characters": lambda: f"Name,Type\n{'A' * 121},Gunner",
    "once unpacked": lambda: xlsx(ROWS, more=" " * limits.BYTES),
    "5,000 rows, which": lambda: xlsx(ROWS, more='<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'),
    "rows, which is": lambda: ods(ROWS, ods_row(["x"], 1_000_000)),
    "levels of nesting": lambda: xlsx(ROWS, more="<a>" * 99 + "</a>" * 99),
}


@pytest.mark.parametrize("limit", TOO_MUCH)
def test_a_file_past_a_limit_is_refused_by_name(store, limit):
    with pytest.raises(Refused, match=limit):
        planned(store, TOO_MUCH[limit]())


def test_the_largest_gang_allowed_is_read(store):
    assert len(planned(store, "Name,Type\n" + "Ash,Gunner\n" * limits.MODELS).after.models) == limits.MODELS


ODD = [
    None,
    True,
    -1,
    0,
    10**11,
    10**30,
    1.5,
    "",
    " ",
    "x" * 300,
    "\ud800",
    "²",
    "=1",
    '"',
    "[",
    [],
    {},
    [[]],
    [{}],
    {"a": 1},
]
ODD += [
    "stash",
    "Ridgerunner",
    "Crew",
    "Dead",
    "Grenade launcher (smoke)",
    "2x Axe [Mono-sight]",
    "99",
    "0",
    "-",
]


def _places(node):
    for key in node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ():
        yield node, key
        yield from _places(node[key])


def _mangled_tree(tree, dice):
    for _ in range(dice.randint(1, 3)):
        if not (places := list(_places(tree))):
            break
        (node, key), (other, other_key) = dice.choice(places), dice.choice(places)
        if dice.random() < 0.2:
            del node[key]
        else:
            node[key] = json.loads(json.dumps(dice.choice([*ODD, *[other[other_key]] * 8])))
    return tree


def _mangled_bytes(raw, dice):
    at, length = dice.randrange(len(raw)), dice.choice([0, 1, 1, 5, 40, len(raw)])
    return raw[:at] + dice.choice([b"", b'"', b"\n", b",", dice.randbytes(length % 50)]) + raw[at + length :]


def _mangled_rows(rows, dice):
    rows = [list(row) for row in rows]
    for _ in range(dice.randint(1, 4)):
        row = dice.choice(rows)
        row[dice.randrange(len(row))] = str(dice.choice([*ODD, *dice.choice(rows)])).replace("\ud800", "")
    return rows


@pytest.fixture(scope="module")
def gang_file(tmp_path_factory):
    with Store.create(tmp_path_factory.mktemp("sender") / "s.ashroad", name="S", game="necromunda") as sender:
        fill_demo(sender)
        return exporting.as_gang_file(sender, sender.gangs()[0].id)


@pytest.mark.parametrize("kind", ["yaktribe", "gang file", "cells", "bytes", "workbook"])
@given(seed=st.integers(0, 2**32))
def test_a_mangled_file_gives_a_usable_gang_or_a_refusal_that_changes_nothing(store, gang_file, kind, seed):
    dice = random.Random(seed)
    site = yaktribe(
        ganger(1, "Ash", equipment=["Lasgun", "Hotshot pack"], injuries=["Hobbled"]), ganger(2, "Bo")
    )
    raw = {
        "yaktribe": lambda: json.dumps(_mangled_tree(json.loads(site), dice)).encode(),
        "gang file": lambda: json.dumps(_mangled_tree(json.loads(gang_file), dice)).encode(),
        "cells": lambda: delimited(_mangled_rows(ROWS, dice), dice.choice(",;\t")).encode(),
        "bytes": lambda: _mangled_bytes(dice.choice([site, ROSTER.encode(), ROSTER.encode("utf-16")]), dice),
        "workbook": lambda: _mangled_bytes(dice.choice([xlsx, ods])(_mangled_rows(ROWS, dice)), dice),
    }[kind]()
    last = store.undo_name()
    try:
        plans = importing.plan(store, read_bytes(raw, "mangled"))
        importing.apply(store, plans, replacing=True)
    except Refused as refusal:
        assert str(refusal).startswith("mangled: ")
        assert store.undo_name() == last
        return
    assert len(listing(store)) == len(store.gangs())
    for gang in load_gangs(store):
        problems(gang)
        assert gang.name in chat.write(gang)
        assert exporting.as_csv(store, gang.id)
    # Half stay, so that later files arrive as updates.
    if dice.random() < 0.5 and any(plan.standing != "same" for plan in plans):
        store.undo()
