"""The reader's examples, their README and the head must speak of the same intents and labels."""

import json
import random
import re

from movie_agent.films.reader import labels
from movie_agent.films.reader.examples import FOLDER, JOINT, LABELLED, Patterns, whole_messages
from movie_agent.films.reader.examples.wordings import is_a_known_wording
from movie_agent.films.reader.training.values import UNLABELLED
from movie_agent.reading.encoder import open_session
from movie_agent.reading.trained import HEAD, NO_LABEL, TWO_REQUESTS
from movie_tools import load_tools

MESSAGES, PATTERNS = whole_messages(), Patterns()


def in_first_column(text):
    return {name for cell in re.findall(r"(?m)^\| (.*?) \|", text) for name in re.findall("`(.*?)`", cell)}


_on_intents, _, _on_labels = (FOLDER / "README.md").read_text("utf-8").partition("## Labels")
INTENTS, LABELS = in_first_column(_on_intents), in_first_column(_on_labels) | {"stars", "sum"}


def test_every_line_parses():
    assert [each.line for each in MESSAGES if re.search(r"[][|]", each.text) or not each.text.strip()] == []
    assert [each.line for each in MESSAGES if (JOINT in each.line) != (each.intent == TWO_REQUESTS)] == []


def test_every_pattern_expands_to_a_message():
    chance = random.Random(0)
    for pattern in PATTERNS.all * 20:
        line = PATTERNS.expand(f"({pattern.line})", chance)
        used = {*re.findall(r"\{(\w+)\}", line), *(label for _, label in LABELLED.findall(line))}
        assert used <= {*LABELS, *UNLABELLED}, pattern.line
        assert not re.search(r"[][|()<>]", LABELLED.sub("", line).replace(JOINT, "")), pattern.line


def test_the_examples_have_just_the_intents_and_labels_of_the_readme():
    assert {each.intent for each in MESSAGES + PATTERNS.all} == INTENTS
    assert {label for each in MESSAGES for _, label in LABELLED.findall(each.line)} == LABELS


def test_the_head_has_them_too_and_is_small():
    head = (labels.MODEL / HEAD).read_bytes()
    classes = json.loads(open_session(head).get_modelmeta().custom_metadata_map["classes"])
    assert (set(classes["intents"]), set(classes["labels"])) == (INTENTS, LABELS | {NO_LABEL}), "Run `make reader`."
    assert sum(file.stat().st_size for file in labels.MODEL.iterdir()) < 6_000_000


def test_the_code_names_no_other_intent_or_label():
    tools = load_tools().values()
    assert {*labels.LISTS, *labels.CHAT, *(intent for tool in tools for intent in tool.intents)} <= INTENTS
    assert {*labels.ON_A_FILM, *labels.CONDITIONS, *(label for tool in tools for label in tool.labels)} <= LABELS


def test_a_wording_is_known_whatever_its_values():
    example = next(each for each in MESSAGES if "|movie]" in each.line)
    assert is_a_known_wording(LABELLED.sub("[Salt Road|movie]", example.line).upper())
    assert is_a_known_wording("who directed [Salt Road|movie]?")
    assert not is_a_known_wording("prithee, whose hand wrought [Salt Road|movie]?")
