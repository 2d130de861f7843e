"""Schemathesis sends the service what its own OpenAPI spec allows, and what it forbids."""

import subprocess
import sys

from hypothesis import settings

from scripted import labels

CONFIG = """
seed = 1
generation.database = "none"
# A spec cannot say all that makes a request valid, such as a file's contents or who speaks last.
checks.positive_data_acceptance.enabled = false
checks.negative_data_rejection.expected-statuses = ["4xx"]
"""


def test_the_service_keeps_to_its_spec(http, model, tmp_path):
    model.says(*[labels("off_topic")] * 100_000)
    (tmp_path / "schemathesis.toml").write_text(CONFIG)
    is_quick = settings().derandomize
    flags = ["--max-examples", "3", "--phases", "examples,fuzzing"] if is_quick else ["--max-examples", "50"]
    flags += ["--request-timeout", "60"]  # Neo4j plans each query on its first use, which is slow on a busy machine.
    flags += ["--exclude-path", "/update"]  # It would start a download from IMDb. test_update.py covers it.
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{http.base_url}/openapi.json", *flags]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    print(run.stdout)
    assert run.returncode == 0
