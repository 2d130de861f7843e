"""Questions about the user's own shelf."""

from movie_agent.core.events import Action
from movie_agent.core.turn import Decision
from movie_agent.films.intents.utterance import Utterance, run
from movie_agent.films.reader.labels import CONDITIONS, ON_A_FILM
from movie_agent.films.slots import Slot
from movie_tools.conditions.shelf import existing_list, list_name
from movie_tools.parsing.phrases import Vocabulary

PARTS = Vocabulary("shelf", "parts")


async def handle(said: Utterance) -> list[Decision]:
    parts = [part for slot in said.of("shelf") for part in PARTS.found(slot.text)]
    args = {"show": parts[0]} if parts else {}
    if said.of("owned"):
        args = {"show": "owned"}
    elif said.of("list") and args.get("show") != "lists":
        args = {"show": "list", "list": await existing_list(said.context, list_name(said.of("list")[-1].text))}
    tool, args = ("Ratings", {}) if args.get("show") == "rated" else ("Shelf", args)
    if titles := said.titles(*ON_A_FILM):
        return [Decision([Action(tool=tool, args=args | {"movie": title}) for title in titles])]
    if said.of("movie"):
        return [said.which_film()]
    said.leave_out(*narrowing(said))
    return [run(tool, **args)]


def narrowing(said: Utterance) -> list[Slot]:
    return [slot for slot in said.of(*CONDITIONS) if slot.label not in ("owned", "list")]
