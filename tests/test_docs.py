import re
import subprocess
import sys
from pathlib import Path

import pytest

from support import environment

ROOT = Path(__file__).parent.parent


def python(settings, *args):
    return subprocess.run(
        [sys.executable, *args], env=environment(settings), capture_output=True, text=True, check=True
    ).stdout


@pytest.mark.parametrize("page", ["langserve", "openai", "mcp", "python"])
def test_a_pages_example_runs(page, http, settings, model):
    model.says('[{"Information":{"entity":"TITLE","fact":"directors"}}]')
    example = re.search(r"```python\n(.*?)```", (ROOT / "docs" / f"{page}.md").read_text(), re.DOTALL)[1]
    assert "Steven Spielberg" in python(settings, "-c", example.replace("http://127.0.0.1:8000", str(http.base_url)))


def test_the_reference_is_current(settings):
    assert python(settings, ROOT / "docs" / "reference.py") == (ROOT / "docs" / "reference.md").read_text(), (
        "Run `make docs`."
    )


def test_links_lead_somewhere():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for target in re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
