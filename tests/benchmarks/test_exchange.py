"""Printing and importing, on gangs drawn at random."""

import random
from statistics import median
from time import process_time

import pytest

from ashroad.exchange import delimited
from ashroad.exchange.describing import describe
from ashroad.exchange.reading import read_bytes
from ashroad.necromunda.gang.model import Gang
from ashroad.services import saving
from ashroad.services.exchange import exporting, importing
from ashroad.services.roster.books import save_change
from ashroad.ui.printing.document import Order, paper_layout, pdf
from tests.support.outside_files import ganger, xlsx, yaktribe
from tests.support.random_gangs import random_fighter, random_gang


def fighters(count, seed=0):
    dice = random.Random(seed)
    return Gang(name="Drawn Lots", models=tuple(random_fighter(dice, f"Fighter {n}") for n in range(count)))


def with_cpu(benchmark, work, setup, rounds):
    spent = []

    def timed(*arguments):
        start = process_time()
        work(*arguments)
        spent.append(process_time() - start)

    benchmark.pedantic(timed, setup=lambda: (setup(), {}), rounds=rounds, warmup_rounds=1)
    benchmark.extra_info["cpu_ms"] = round(median(spent) * 1000, 2)


@pytest.mark.parametrize("count", [20, 200])
def test_cards_as_a_finished_pdf(benchmark, qapp, store, tmp_path, count):
    """The target is 120 ms for 20. Each round has a new gang."""
    seeds = iter(range(100))

    def export(gang):
        saving.save(store, tmp_path / "cards.pdf", pdf(Order(gang), paper_layout("A4", False)))

    with_cpu(benchmark, export, lambda: (fighters(count, next(seeds)),), 300 // count + 2)


def test_a_tick_in_the_print_dialog(drive, frame, store):
    save_change(store, None, fighters(20), "Found", "Founded")
    ui = drive(store)
    ui.press("Ctrl+P")
    ui.find("Fighter 3").setFocus()
    frame(ui, lambda: ui.send("Space"), rounds=20)


def file_of(kind, store, count):
    gang = random_gang(random.Random(count), [f"Model {n}" for n in range(count)])
    if kind == "gang file":
        save_change(store, None, gang, "Found", "Founded")
        content = exporting.as_gang_file(store, gang.id)
        store.undo()
        return content
    if kind == "yaktribe":
        stated = enumerate(describe(fighters(count)).models)
        return yaktribe(
            *(ganger(n, m.name, m.type, m.cost, [i.name for i in m.equipment]) for n, m in stated)
        )
    content = delimited.write(describe(gang))
    return (
        content
        if kind == "csv"
        else xlsx([row for _, row in delimited.read(content.decode("utf-8-sig")).rows])
    )


@pytest.mark.parametrize("count", [20, 200])
@pytest.mark.parametrize("kind", ["yaktribe", "csv", "xlsx", "gang file"])
def test_an_import_from_bytes_to_commit(benchmark, store, kind, count):
    content = file_of(kind, store, count)

    def empty():
        if store.gangs():
            store.undo()
        return ()

    with_cpu(
        benchmark, lambda: importing.apply(store, importing.plan(store, read_bytes(content, kind))), empty, 3
    )
