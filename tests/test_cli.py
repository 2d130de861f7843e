import json

from support import JAWS, command


def test_chat_shows_its_steps_and_trace_prints_the_thread(settings):
    result = command(settings, "chat", "--verbose", stdin="when was Jaws released?\n\nwho is in it?\n")
    assert "Roy Scheider" in result.stdout
    assert "→ Information(" in result.stderr
    assert "empty" in result.stderr
    assert len(json.loads(command(settings, "trace", result.stderr.split()[-1]).stdout)["turns"]) == 2


def test_ratings_go_in_and_out(settings, tmp_path, user):
    (tmp_path / "in.csv").write_text("Name,Year,Rating\nJaws,1975,4\n")
    assert "Matched 1 films" in command(settings, "import", tmp_path / "in.csv", "--user", user).stdout
    assert "Jaws,1975,4" in command(settings, "export", "--user", user).stdout


def test_doctor_passes_and_fails_with_the_model(settings, model):
    assert command(settings, "doctor").returncode == 0
    model.models = []
    assert "✗ Model" in command(settings, "doctor").stdout


def test_eval_judges_resumes_and_leaves_no_user_behind(settings, tmp_path, http):
    cases = [
        {"id": "a", "kind": "memory", "turns": ["I loved Jaws"], "expect": {"ratings": {JAWS: [4, 5]}}},
        {"id": "b", "kind": "fact", "turns": ["when was Jaws released?"], "expect": {"says": ["1976"]}},
    ]
    (file := tmp_path / "cases.jsonl").write_text("\n".join(map(json.dumps, cases)))
    before = http.get("/users/default/ratings").json()
    command(settings, "eval", file, "--kind", "memory", "--results", tmp_path / "results")
    result = command(settings, "eval", file, "--results", tmp_path / "results")
    assert "Running 1 of 2" in result.stderr
    assert "it does not say 1976" in result.stdout
    assert "all 1 of 2 50%" in " ".join(result.stdout.split())
    assert http.get("/users/default/ratings").json() == before
