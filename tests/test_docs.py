import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from support import environment

ROOT = Path(__file__).parent.parent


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


def test_links_lead_somewhere():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for target in re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
