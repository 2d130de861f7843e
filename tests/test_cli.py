import json
from functools import partial

import pytest

from support import JAWS, command, installed_command


@pytest.fixture
def cli(settings):
    return partial(command, settings)


def test_chat_shows_its_steps_and_trace_prints_the_thread(settings, cli):
    result = installed_command(settings, "chat", "--verbose", stdin="when was Jaws released?\n\nwho is in it?\n")
    assert "Roy Scheider" in result.stdout
    assert "→ Information(" in result.stderr
    assert "empty" in result.stderr
    assert len(json.loads(cli("trace", result.stderr.split()[-1]).stdout)["turns"]) == 2


def test_ratings_go_in_and_out(cli, tmp_path, user):
    (tmp_path / "in.csv").write_text("Name,Year,Rating\nJaws,1975,4\n")
    assert "Matched 1 film " in cli("import", tmp_path / "in.csv", "--user", user).stdout
    assert "Jaws,1975,4" in cli("export", "--user", user).stdout


def test_a_library_is_not_added_for_a_user_who_cannot_exist(cli, tmp_path):
    refused = cli("library", "add", tmp_path, "--user", "x" * 1000)
    assert (refused.returncode, "at most" in refused.stderr) == (2, True)


def test_doctor_passes_and_fails_with_the_model(cli, model):
    assert cli("doctor").returncode == 0
    model.models = []
    assert "✗ Model" in cli("doctor").stdout


def test_eval_judges_resumes_and_leaves_no_user_behind(cli, tmp_path, http, reader, no_warm_up):
    cases = [
        {"id": "a", "kind": "memory", "turns": ["Jaws was brilliant"], "expect": {"ratings": {JAWS: [4, 5]}}},
        {"id": "b", "kind": "fact", "turns": ["when was Jaws first released"], "expect": {"says": ["1976"]}},
    ]
    (file := tmp_path / "cases.jsonl").write_text("\n".join(map(json.dumps, cases)))
    before = http.get("/users/default/ratings").json()
    cli("eval", file, "--kind", "memory", "--results", tmp_path / "results")
    with (tmp_path / "results").open("ab") as interrupted:
        interrupted.write('\n{"answer": "é'.encode()[:-1])
    result = cli("eval", file, "--results", tmp_path / "results")
    assert "Running 1 of 2" in result.stderr
    assert "it does not say 1976" in result.stdout
    assert "all 1 of 2 50%" in " ".join(result.stdout.split())
    assert http.get("/users/default/ratings").json() == before
