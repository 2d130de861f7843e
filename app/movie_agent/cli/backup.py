"""The commands that save all users' data to a file, and bring it back."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from movie_agent.cli.shared import File, with_agent
from movie_agent.settings import read_settings
from movie_cypher import Failure

if TYPE_CHECKING:
    from movie_agent.agent import Agent

STEP_SECONDS = 600
NOUNS = {
    "MovieAgentRating": "shelved film",
    "MovieAgentThread": "thread",
    "MovieAgentImport": "import report",
    "MovieAgentChange": "undo step",
}

app = typer.Typer()


@app.command()
def backup(
    file: Annotated[Path, typer.Argument(dir_okay=False)],
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace the file if it exists.")] = False,
) -> None:
    """Save all users' shelves, tastes and threads to a file. The service may be running."""
    from movie_agent.data.backup.save import save
    from movie_tools.results import counted

    if not file.parent.is_dir():
        raise Failure("bad_file", f"There is no folder {file.parent}. Create it, or name another.")
    if file.exists() and not file.is_file():
        raise Failure("bad_file", f"{file} is a device or a pipe. Name an ordinary file.")
    # On a new machine, `backup` typed for `restore` would replace the only copy with an empty one.
    if file.exists() and file.stat().st_size and not overwrite:
        raise Failure("bad_file", f"{file} exists. Name another file, or add --overwrite.")
    saved = with_agent(read_settings(), lambda agent: save(agent.graph.within(STEP_SECONDS), file), model=False)
    print(f"Saved {counted(saved.users, 'user')} to {file}: {_listed(saved.branches)}.")
    if saved.left_out:
        print(f"Left out {counted(saved.left_out, 'relationship')} to nodes that are not one user's alone.")


@app.command()
def restore(file: File) -> None:
    """Add a backup's users and their data to the database. Nothing is deleted."""
    from movie_agent.data.backup import restore as restoring
    from movie_tools.results import counted

    with file.open("rb") as data:
        restoring.verify(data)

        async def work(agent: "Agent") -> restoring.Restored:
            await agent.database.catalogue()
            return await restoring.restore(agent.graph.within(STEP_SECONDS), data)

        restored = with_agent(read_settings(), work, model=False)
    print(f"Restored {counted(restored.users, 'user')}. Added: {_listed(restored.tally.added)}.")
    for heading, counts in [
        ("Joined with what was here", restored.tally.updated),
        ("Here already", restored.tally.present),
        ("Continued differently here, so left as they are", restored.tally.diverged),
    ]:
        if counts:
            print(f"{heading}: {_listed(counts)}.")
    if restored.waiting:
        print(f"Not in this catalogue, and kept until a load brings them: {counted(restored.waiting, 'shelved film')}.")


def _listed(counts: Counter[str]) -> str:
    from movie_tools.results import counted, listing

    return listing([counted(count, NOUNS.get(label, label)) for label, count in counts.most_common()]) or "nothing"
