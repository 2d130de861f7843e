"""Applying edits is pure, and loses nothing that no edit names."""

from hypothesis import given
from hypothesis import strategies as st

from movie_tools import Film
from movie_tools.conditions import Avoid, Credit, ForAge, Length, OfGenre, Origin, Years
from movie_tools.request import edits
from movie_tools.request.edits import apply
from movie_tools.request.order import Arrangement
from movie_tools.request.request import Request
from movie_tools.request.wishes import Likeness, Preference, Words, softened

one_of, either = st.sampled_from, st.booleans()
IDS = st.lists(one_of("abcdef"), max_size=3)
GENRES = st.builds(OfGenre, any_of=st.tuples(one_of(["War", "Comedy", "Horror"])), wanted=either)
CONDITIONS = st.one_of(
    GENRES,
    st.builds(lambda first, wanted: Years(first=first, last=first + 9, wanted=wanted), one_of([1970, 1990]), either),
    st.builds(Credit, role=one_of(["actor", "director"]), any_of=st.tuples(one_of("AB")), wanted=either),
    st.builds(Length, most=one_of([90, 120])),
    st.builds(ForAge, years=one_of([6, 12])),
    st.builds(Avoid, text=one_of(["gore", "sad"])),
    st.builds(Origin, by=st.just("language"), any_of=st.tuples(one_of(["French", "Korean"])), wanted=either),
)
WISHES = st.one_of(
    st.builds(Words, text=one_of(["cosy", "sad", "heist"]), of=one_of(["mood", "topic"])),
    st.builds(Likeness, film=one_of("abc").map(lambda id: Film(id=id, title=id)), wanted=either),
    st.builds(Preference, condition=GENRES.filter(lambda genre: genre.wanted)),
)
PARTS = st.lists(CONDITIONS | WISHES, max_size=3, unique_by=type)
ON_PARTS = st.builds(lambda edit, parts: edit(parts), one_of([edits.Set, edits.Add, edits.Correct, edits.Drop]), PARTS)
ON_NO_PART = st.one_of(
    st.builds(edits.TurnDown, IDS),
    st.builds(edits.Offered, IDS),
    st.builds(edits.Exclude, IDS),
    st.builds(edits.More),
    st.builds(edits.Arrange, one_of([Arrangement(), Arrangement("best", 3), Arrangement(limit=2)])),
    st.builds(edits.Remember, st.lists(WISHES, max_size=2)),
)
STARTS = st.builds(edits.Start, one_of(["choose", "list", "recall"]))
EDITS = ON_PARTS | ON_NO_PART | STARTS
REQUESTS = st.lists(EDITS, max_size=6).map(lambda earlier: apply(Request(purpose="choose"), earlier))


def chips(request):
    return {part.chip for part in request.parts}


@given(REQUESTS, st.lists(EDITS, max_size=4))
def test_applying_is_pure_and_its_result_can_be_stored(request, changes):
    before = request.model_dump_json()
    after = apply(request, changes)
    assert (request.model_dump_json(), apply(request, changes)) == (before, after)
    assert Request.model_validate_json(after.model_dump_json(exclude_none=True)) == after


@given(REQUESTS, ON_NO_PART)
def test_an_edit_that_names_no_part_keeps_them_all(request, edit):
    assert apply(request, [edit]).parts == request.parts


@given(REQUESTS, ON_PARTS)
def test_a_part_is_lost_only_to_one_of_its_kind_or_to_its_opposite(request, edit):
    kept = chips(apply(request, [edit]))
    for lost in (part for part in request.parts if part.chip not in kept):
        assert any(type(new) is type(lost) or new.contradicts(lost) or lost.contradicts(new) for new in edit.parts)


@given(REQUESTS, one_of([edits.Set, edits.Add, edits.Correct]), PARTS)
def test_what_was_just_said_holds(request, edit, parts):
    assert {part.chip for part in parts} <= chips(apply(request, [edit(parts)]))


@given(REQUESTS, st.data())
def test_dropping_a_part_drops_no_other(request, data):
    if request.parts:
        part = data.draw(one_of(request.parts))
        assert apply(request, [edits.Drop([part])]).parts == [other for other in request.parts if other != part]


@given(REQUESTS, st.lists(EDITS, max_size=4))
def test_a_film_that_was_turned_down_stays_so(request, changes):
    assert set(request.turned_down) <= set(apply(request, changes).turned_down)


@given(REQUESTS, STARTS)
def test_a_new_subject_keeps_a_childs_age_and_nothing_else(request, start):
    assert apply(request, [start]).parts == request.of(ForAge)


@given(CONDITIONS)
def test_an_age_or_a_denial_never_softens(condition):
    is_a_denial = isinstance(condition, ForAge | Avoid) or not getattr(condition, "wanted", True)
    assert (softened(condition) == condition) == is_a_denial
