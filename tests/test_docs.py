import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

from movie_agent import Settings
from movie_agent.cli.commands import app
from support import environment

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
SCRIPTS = [
    file for top in ("app", "tools", "cypher", "tests", "benchmarks", "docs") for file in ROOT.glob(f"{top}/**/*.py")
]
CLI = typer.main.get_command(app)
OTHER_PROGRAMS_FLAGS = {"--add-host", "--network", "--no-jinja", "--chat-template"}

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def code_in(page):
    """Each line of its code blocks, and each span in backticks."""
    found = re.findall(r"```\w*\n(.*?)```|`([^`]+)`", page.read_text("utf-8"), re.DOTALL)
    return [line for block, span in found for line in block.splitlines() or [" ".join(span.split())]]


def commands_in(page):
    """Those that are written out, and short ones such as `update --imdb`."""
    for code in code_in(page):
        if whole := re.search(r"(?:^|\s|bin/)movie-agent (?!…)([^|>]+)", code):
            yield whole[1]
        elif code.partition(" ")[0] in CLI.commands and re.search(r" --\w", code):
            yield code


def options_of(command):
    yield from (param for param in command.params if param.param_type_name == "option")
    for inner in getattr(command, "commands", {}).values():
        yield from options_of(inner)


def anchors_of(page):
    headings = re.findall(r"(?m)^#+ (.+)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def source_of(*patterns):
    return "".join(file.read_text("utf-8") for pattern in patterns for file in ROOT.glob(pattern))


@pytest.mark.parametrize("page", ["langserve", "openai", "mcp", "python"])
def test_a_pages_example_runs(page, http, settings, model, monkeypatch, capsys):
    for name, value in environment(settings).items():
        monkeypatch.setenv(name, value)
    example = re.search(r"```python\n(.*?)```", (ROOT / "docs" / f"{page}.md").read_text(), re.DOTALL)[1]
    with ThreadPoolExecutor() as pool:  # An example may run an event loop of its own.
        pool.submit(exec, example.replace("http://127.0.0.1:8000", str(http.base_url)), {}).result()
    assert "Steven Spielberg" in capsys.readouterr().out


def test_the_reference_is_current(settings):
    script = [sys.executable, ROOT / "docs" / "reference.py"]
    printed = subprocess.check_output(script, env=environment(settings), text=True)
    assert printed == (ROOT / "docs" / "reference.md").read_text(), "Run `make docs`."


@every_page
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors_of(target), f"{path}#{anchor}"


@every_page
def test_commands_take_the_flags_that_are_shown(page):
    for command in set(commands_in(page)):
        words = shlex.split(command, comments=True)
        first_flag = next((place for place, word in enumerate(words) if word.startswith("-")), len(words))
        # Before the flags, so that none takes --help for its value and lets the command run.
        result = CliRunner().invoke(app, [*words[:first_flag], "--help", *words[first_flag:], "VALUE"])
        assert result.exit_code == 0, f"{command}: {result.output}"


@every_page
def test_flags_that_stand_alone_exist(page):
    ours = {flag for option in options_of(CLI) for flag in option.opts + option.secondary_opts}
    scripts = re.findall(r'"(--[\w-]+)"', source_of("benchmarks/*.py"))
    scripts += [f"--{name}" for name in re.findall(r"(\w+): .+ = ", source_of("app/**/training/__main__.py"))]
    named = {flag for code in code_in(page) if code.startswith("--") for flag in re.findall(r"--[\w-]+", code)}
    assert named <= {*ours, *scripts, *OTHER_PROGRAMS_FLAGS}


@every_page
def test_settings_exist(page):
    known = {name.upper() for name in Settings.model_fields} | {option.envvar for option in options_of(CLI)}
    known |= set(re.findall(r"MOVIE_AGENT_TEST_\w+", source_of("tests/conftest.py", "tests/support.py")))
    assert set(re.findall(r"MOVIE_AGENT_\w+", page.read_text("utf-8"))) <= known


@every_page
def test_make_targets_exist(page):
    named = {target for code in code_in(page) for target in re.findall(r"(?:^|^\S+=\S+ )make ([a-z]+)", code)}
    assert named <= set(re.findall(r"(?m)^(\w+):", source_of("Makefile")))


@every_page
def test_the_files_that_are_named_exist(page):
    in_a_folder = r"(?:app|tools|cypher|tests|docs|benchmarks|\.ci)/[\w./*-]+"
    code = "\n".join(code_in(page))
    for path in re.findall(rf"(?<![\w/.-])(?:{in_a_folder}|[\w.-]+\.yml)", code):
        assert any(ROOT.glob(path)), path
    for script in re.findall(r"(?<![\w/*.-])[\w/]+\.py\b", code):
        assert any(file.match(script) for file in SCRIPTS), script
