"""The shipped head, on a fixed set that it was not trained on. Raise a floor when a head clears it; never lower one."""

from pathlib import Path

import pytest

from conftest import CACHE
from movie_agent.data.catalogue.sources import STARTER
from movie_agent.films.reader.examples import examples_in, whole_messages
from movie_agent.films.reader.labels import MODEL, WRITES_ON_A_FILM
from movie_agent.films.reader.training.names import Names
from movie_agent.films.reader.training.report import outcomes, scores
from movie_agent.reading.encoder import load_encoder
from movie_agent.reading.reading import SURE_TO_WRITE
from movie_agent.reading.trained import TrainedReader
from movie_tools.names import key

HELD_OUT = examples_in(Path(__file__).with_name("held_out.txt"))
# A message or two below the shipped head's scores, since eight-bit arithmetic differs between processors.
FLOORS = {
    "short": {"intent": 0.98, "all": 0.9, "spans": 0.925},
    "long": {"intent": 0.95, "spans": 0.79},
}


@pytest.fixture(scope="module")
async def read():
    return await outcomes(TrainedReader(load_encoder(CACHE), MODEL), HELD_OUT, Names([STARTER]).link)


@pytest.mark.parametrize("length", FLOORS)
def test_its_accuracy_has_not_fallen(read, length):
    reached = scores([outcome for outcome in read if outcome.is_long == (length == "long")])
    assert {name: reached[name] for name, floor in FLOORS[length].items() if reached[name] < floor} == {}


def test_in_a_short_message_it_is_never_sure_of_a_write_on_a_film_that_was_only_named(read):
    for outcome in (outcome for outcome in read if not outcome.is_long):
        meant = {title for title, label in outcome.wanted if label in WRITES_ON_A_FILM}
        writes = [span for reading in outcome.readings for span in reading.of(*WRITES_ON_A_FILM)]
        assert {key(span.text) for span in writes if span.confidence >= SURE_TO_WRITE} <= meant


def test_no_post_of_the_set_is_among_the_examples():
    trained_on = {example.text for example in whole_messages()}
    assert [example.text for example in HELD_OUT if len(example.text) > 60 and example.text in trained_on] == []
