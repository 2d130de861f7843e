import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from movie_tools.linking.lookup import Name, closest
from movie_tools.linking.people import may_be_meant
from movie_tools.names import key, split_title


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ("matrix, the", "The Matrix"),
        ("the matrx", "The Matrix"),
        ("amelie", "Amélie"),
        ("good fellas", "Goodfellas"),
        ("se7en", "Seven"),
        ("thelma and louise", "Thelma & Louise"),
        ("godfather 2", "The Godfather Part II"),
        ("twelve angry men", "12 Angry Men"),
        ("the 6th sense", "The Sixth Sense"),
        ("ocean’s 11", "Ocean's Eleven"),
        ("terminator 2", "Terminator 2: Judgment Day"),
        ("ET", "E.T. the Extra-Terrestrial"),
        ("wall-e", "WALL·E"),
        ("alien", "Alien"),
        ("aliens", "Aliens"),
        ("Airplane!", "Airplane!"),
        ("lord of the rings two towers", "The Lord of the Rings: The Two Towers"),
        ("eternal sunshine", "Eternal Sunshine of the Spotless Mind"),
        ("spotless mind", "Eternal Sunshine of the Spotless Mind"),
        ("harry potter sorcerers stone", "Harry Potter and the Sorcerer's Stone"),
    ],
)
async def test_a_title_is_found_as_people_type_it(run, typed, title):
    assert (await run("Information", entity=typed, entity_type="movie")).movies[0].title == title


@pytest.mark.parametrize(
    "typed", ["Toy Story 4", "Paws", "Jaws (2019)", "*", "AND", "(500", "x~9 OR name:*", "a " * 140, "'}) DELETE n //"]
)
async def test_a_near_namesake_or_query_syntax_finds_nothing(run, typed):
    assert (await run("Information", entity=typed, entity_type="movie")).status == "not_found"


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("spielberg", "Steven Spielberg"),
        ("de niro", "Robert De Niro"),
        ("Miyazaki Hayao", "Hayao Miyazaki"),
        ("Chan-wook Park", "Park Chan-wook"),
        ("arnold schwartzenegger", "Arnold Schwarzenegger"),
    ],
)
async def test_a_person_is_found_by_surname_in_either_order_or_misspelt(run, typed, name):
    assert (await run("Information", entity=typed, entity_type="person")).people[0].name == name


@pytest.mark.parametrize(
    ("typed", "name", "is_a_slip"),
    [
        ("Bruce Wayne", "Bruce Payne", False),
        ("Jawz", "Jay Z", False),
        ("Bruce Wilis", "Bruce Willis", True),
        ("Kate Blanchett", "Cate Blanchett", True),
    ],
)
def test_an_unknown_name_does_not_become_one_that_only_sounds_like_it(typed, name, is_a_slip):
    assert may_be_meant(typed, Name(name, fame=100)) == is_a_slip


async def test_remakes_are_told_apart_by_year(run):
    assert [option.year for option in (await run("Information", entity="King Kong")).options] == [1933, 2005]
    assert "Peter Jackson" in (await run("Information", entity="king kong 2005")).answer


def test_a_far_better_known_film_rivals_one_whose_title_is_spelt_just_so():
    films = [Name("Oldboy", "remake", 2013, fame=2), Name("Old Boy", "first", 2003, fame=35)]
    assert [name.id for name in closest("Oldboy", films)] == ["first", "remake"]


def test_an_everyday_word_is_nobodys_surname():
    assert closest("New", [Name("Giles New", fame=100, shortened=True)]) == []


def test_a_listed_title_is_shown_as_people_write_it():
    assert split_title("Postman, The (Postino, Il)") == ("The Postman", ["Il Postino"])
    assert split_title("(500) Days of Summer") == ("(500) Days of Summer", [])


@given(st.text())
def test_a_key_is_one_plain_token(text):
    assert re.fullmatch("[a-z0-9]*", key(text))


@pytest.mark.parametrize(
    ("directors", "notes"),
    [(["Ken Oda", None], ["by Ken Oda", "director unknown"]), (["Ken Oda", "Ken Oda"], ["id 0", "id 1"])],
)
def test_films_of_one_title_and_year_always_get_labels_that_differ(directors, notes):
    twins = [Name("Emma", str(id), 1996, director=director) for id, director in enumerate(directors)]
    assert [name.label for name in closest("emma", twins)] == [f"Emma (1996, {note})" for note in notes]
