"""A private Neo4j Community server, run from its jars."""

import re
import secrets
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock
from neo4j import GraphDatabase
from neo4j.exceptions import DatabaseError, DriverError, Neo4jError

from movie_agent.stack import conda
from movie_agent.stack.children import failure_in, free_port, is_listening, run, start, stop
from movie_agent.terminal import console, step

VERSION = "5.26.30"
JAVA_VERSIONS = ("17", "21")
PASSWORD = "neo4j-password"
TEMPLATES = Path(__file__).parent / "templates"
IMPATIENT: dict[str, Any] = {"connection_timeout": 2, "connection_acquisition_timeout": 3, "telemetry_disabled": True}
TORN_LOG = "Error reading transaction logs, recovery not possible"
CUT_THE_LOG = "internal.dbms.tx_log.fail_on_corrupted_log_files=false\n"


@contextmanager
def run_neo4j(home: Path, cache: Path, port: int | None = None) -> Iterator[tuple[str, str]]:
    """A server of the caller's alone. Yields its URI and password."""
    port = port or free_port()
    try:
        start_neo4j(home, cache, port)
        yield neo4j_address(home, port)
    finally:
        stop(home / "logs" / "neo4j.pid")


def neo4j_address(home: Path, port: int) -> tuple[str, str]:
    return f"bolt://127.0.0.1:{port}", (home / PASSWORD).read_text()


def kill_if_broken(home: Path, port: int) -> None:
    """After a failed write, an orderly stop writes the log's buffer a second time, and then it cannot be read."""
    uri, password = neo4j_address(home, port)
    try:
        with GraphDatabase.driver(uri, auth=("neo4j", password), **IMPATIENT) as driver, driver.session() as session:
            session.run("RETURN 1").consume()
    except DatabaseError:
        stop(home / "logs" / "neo4j.pid", signal.SIGKILL)
    except (DriverError, Neo4jError, OSError):
        pass


def start_neo4j(home: Path, cache: Path, port: int) -> None:
    """Returns once the server answers, and leaves it running."""
    debug_log = home / "neo4j" / "logs" / "debug.log"
    trouble = _start(home, cache, port, debug_log)
    if TORN_LOG in trouble:
        # A server that met a full disk, and was not ended by `kill_if_broken`. The last write was never acknowledged.
        console.print(
            "Neo4j's transaction log is damaged, as a full disk leaves it. Recovering all up to the damage; "
            f"the rest is kept in a zip under {home / 'neo4j' / 'data'}.",
            style="yellow",
        )
        trouble = _start(home, cache, port, debug_log, CUT_THE_LOG)
    if trouble:
        stop(home / "logs" / "neo4j.pid")
        raise failure_in("Neo4j", trouble, debug_log)


def _start(home: Path, cache: Path, port: int, debug_log: Path, more_settings: str = "") -> str:
    """A server starts even if its database does not. Returns what its log says of that, or nothing."""
    java = _java(cache)
    classpath = _jars(java, cache) / "*"
    root, logs = home / "neo4j", home / "logs"
    conf = root / "conf"
    conf.mkdir(parents=True, exist_ok=True)
    (conf / "neo4j.conf").write_text((TEMPLATES / "neo4j.conf").read_text().format(port=port) + more_settings)
    env = {"LC_ALL": "C.UTF-8", "NEO4J_HOME": str(root), "NEO4J_CONF": str(conf)}

    password = home / PASSWORD
    if not password.exists():
        draft = password.with_suffix(".new")
        draft.touch(mode=0o600)
        draft.write_text(secrets.token_hex(16))
        # Passed as a file, since any user can read a command line.
        admin = "org.neo4j.cli.AdminTool", "dbms", "set-initial-password", f"@{draft}"
        run("Neo4j", [java, "-cp", classpath, *admin], env, logs)
        draft.rename(password)

    options = "-Xms384m", "-Xmx1g", "-XX:+UseSerialGC", "--add-opens=java.base/java.nio=ALL-UNNAMED"
    huge_pages = ["-XX:+UseTransparentHugePages"] if sys.platform == "linux" else []
    main = "org.neo4j.server.CommunityEntryPoint", f"--home-dir={root}", f"--config-dir={conf}", "--console-mode"
    stop(logs / "neo4j.pid")
    with suppress(FileNotFoundError):  # So that it tells of this start alone.
        debug_log.replace(debug_log.with_name("debug.earlier.log"))
    server = start("Neo4j", [java, *options, *huge_pages, "-cp", classpath, *main], env, logs)
    with step("Starting Neo4j"):
        server.wait_until(lambda: is_listening(port) and "Started." in server.log.read_text(errors="replace"))
    return "".join(debug_log.read_text(errors="replace").partition("Failed to start DatabaseId")[1:])


def _java(cache: Path) -> Path:
    if found := shutil.which("java"):
        banner = subprocess.run([found, "-version"], capture_output=True, text=True).stderr
        if (version := re.search(r'version "(\d+)', banner)) and version[1] in JAVA_VERSIONS:
            return Path(found)
    return _toolchain(cache) / "java"


def _toolchain(cache: Path) -> Path:
    return conda.install("Java", ["openjdk 21.*", "maven"], cache) / "bin"


def _jars(java: Path, cache: Path) -> Path:
    """Maven resolves the jars, so that the user's mirrors are honoured and every checksum is verified."""
    jars = cache / f"neo4j-{VERSION}"
    with FileLock(cache / "neo4j.lock"):
        if not jars.exists():
            maven = shutil.which("mvn") or _toolchain(cache) / "mvn"
            work = cache / "neo4j-download"
            shutil.rmtree(work, ignore_errors=True)
            work.mkdir()
            (work / "pom.xml").write_text((TEMPLATES / "pom.xml").read_text().format(version=VERSION))
            goal = "dependency:copy-dependencies", "-DincludeScope=runtime", f"-DoutputDirectory={work / 'lib'}"
            command = [maven, "--batch-mode", "--strict-checksums", "-f", work / "pom.xml", *goal]
            env = {"JAVA_HOME": str(java.resolve().parent.parent)} if java.is_relative_to(cache) else {}
            with step(f"Downloading Neo4j {VERSION} (123 MB)"):
                run("Maven", command, env, work)
            (work / "lib").rename(jars)
            shutil.rmtree(work)
    return jars
