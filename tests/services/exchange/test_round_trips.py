import random
from collections import Counter
from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from ashroad.exchange import cells
from ashroad.exchange.describing import describe
from ashroad.exchange.values import one_line
from ashroad.necromunda.gang import costs, fielding
from ashroad.services.exchange import exporting
from ashroad.services.roster.books import save_change
from tests.support.outside_files import imported, planned
from tests.support.random_gangs import random_gang

TEXT = st.text(
    st.characters(exclude_categories=["Cs"]) | st.sampled_from(""",;|"'=[]() x2"""), min_size=1, max_size=20
)
NAMES = (
    (TEXT | st.sampled_from(["Total", "Name", "-", "12", "Gunner"])).map(one_line).map(one_line).filter(bool)
)
GANGS = st.builds(random_gang, st.integers().map(random.Random), st.lists(NAMES, max_size=6), NAMES)


def exported(store, gang, write):
    """As from another campaign."""
    save_change(store, None, gang, "Found", "Founded")
    content = write(store, gang.id)
    store.undo()
    return content


def figures(gang):
    def unordered(model):
        lists = ("equipment", "crew_equipment", "skills")
        return replace(model, **{name: Counter(getattr(model, name)) for name in lists})

    stated = describe(gang)
    return replace(stated, models=tuple(map(unordered, stated.models)))


@given(GANGS)
def test_a_gang_file_gives_back_the_very_same_gang(store, gang):
    content = exported(store, gang, exporting.as_gang_file)
    back, again = imported(store, content), exporting.as_gang_file(store, gang.id)
    store.undo()
    assert (back, again) == (gang, content)


@given(GANGS)
def test_a_csv_gives_back_the_same_models_and_rating(store, gang):
    back = planned(store, exported(store, gang, exporting.as_csv)).after
    assert costs.rating(back) == costs.rating(gang)
    assert figures(back) == figures(gang)
    for ours, theirs in zip(gang.models, back.models, strict=True):
        assert Counter(fielding.profile(theirs).weapons) == Counter(fielding.profile(ours).weapons)


@given(GANGS)
def test_a_gangs_own_csv_changes_nothing_in_it(store, gang):
    save_change(store, None, gang, "Found", "Founded")
    after = planned(store, exporting.as_csv(store, gang.id)).after
    store.undo()
    assert after == gang


@given(st.lists(NAMES, max_size=4))
def test_any_names_survive_in_one_cell(names):
    assert cells.names(cells.names_cell(names)) == tuple(names)
    assert [item.name for item in cells.items(cells.names_cell(names))] == names
