"""The changes that concern a household and can be undone: children, which lists are shared, and adding to one."""

import uuid
from collections.abc import Callable, Sequence
from datetime import date

from movie_cypher import Failure
from movie_cypher.graph import Run
from movie_tools.context import Context
from movie_tools.household.home import Child, Home
from movie_tools.household.members import Household, SharedList, lock, read_household, spelling
from movie_tools.results import Film, listing
from movie_tools.shelving.changes import revise_entries
from movie_tools.shelving.edit import Edit
from movie_tools.shelving.entry import WATCHLIST, list_key
from movie_tools.shelving.reading import entry_in, latest_entries, read_entries, read_summary
from movie_tools.shelving.summary import MOST_LISTS
from movie_tools.shelving.wording import MOST_NAMED, your_list
from movie_tools.shelving.writing import Addition, Change, commit


async def keep_child(context: Context, name: str, age: int | None) -> Change:
    """Adds one of the user's children or sets their age, or with no age removes them."""

    def revise(held: Household) -> Home:
        home = held.me.home
        rest = {each: child for each, child in home.children.items() if spelling(each) != spelling(name)}
        if age is None:
            return home.model_copy(update={"children": rest})
        if len(rest) == len(home.children):
            held.need_room_for(1)
            held.need_free([name])
        return home.model_copy(update={"children": rest | {name: Child(years=age, on=date.today())}})

    return await _revise_home(context, f"the change to {name}'s profile", revise)


async def share_list(context: Context, name: str, is_shared: bool) -> Change:
    name = (await read_summary(context)).tally.spelling(name)

    def revise(held: Household) -> Home:
        me = held.me
        shared = {each: me.home.shared[each] for each in me.shared if list_key(each) != list_key(name)}
        if is_shared and not me.membership:
            raise Failure("bad_request", "You are in no household to share a list with. Invite somebody first.")
        if is_shared and len(shared) >= MOST_LISTS:
            raise Failure("shelf_full", f"You can share {MOST_LISTS} lists. Stop sharing one first.")
        return Home(children=me.home.children, shared=shared | ({name: me.membership or ""} if is_shared else {}))

    return await _revise_home(context, f"the change to who sees {your_list(name)}", revise)


async def _revise_home(context: Context, summary: str, revise: Callable[[Household], Home]) -> Change:
    async def work(_: Run) -> Change:
        await lock(context, (await read_household(context)).me.household)
        held = await read_household(context)
        return await commit(context, Change(summary=summary, home=(held.me.home, revise(held))))

    return await context.write(work)


async def shared_list(context: Context, name: str) -> SharedList | None:
    """Another member's list, by its label, or by its bare name if that is no other list's."""
    if list_key(name) == WATCHLIST or not (lists := (await read_household(context)).lists):
        return None
    if list_key(name) in map(list_key, (await read_summary(context)).tally.lists):
        return None
    found = [each for each in lists if spelling(name) in (spelling(each.label), spelling(each.name))]
    return found[0] if len(found) == 1 else None


async def read_shared(context: Context, shared: SharedList, skip: int, limit: int) -> tuple[list[Film], int]:
    """A page of its films and how many it has, without anything else that their entries say."""
    theirs = context.untraced(shared.owner.user_id)
    tally = (await read_summary(theirs)).tally
    entries = await latest_entries(theirs, "list", skip, limit, shared.name)
    return [entry.movie for entry in entries], tally.lists.get(tally.spelling(shared.name), 0)


async def are_on(context: Context, shared: SharedList, ids: Sequence[str]) -> list[Film]:
    entries = await read_entries(context.untraced(shared.owner.user_id), ids)
    return [entry.movie for entry in entries.values() if entry.is_on(shared.name)]


async def add_to_shared(context: Context, shared: SharedList, ids: Sequence[str]) -> Change:
    """Its `addition` has the films that were new to the list."""

    async def work(_: Run) -> Change:
        if not (theirs := await _as_its_owner(context, shared.owner.user_id, shared.name)):
            raise Failure("unknown_list", f"{shared.label} is no longer shared with you.")
        own = await read_entries(context, ids)  # A film that the catalogue lacks must not show that they have it.
        known = [entry_in(own, id).movie.id for id in ids]
        change = await revise_entries(theirs, known, Edit(put_on=[shared.name]))
        films = [revision.after.movie for revision in change.revisions if revision.changed]
        addition = Addition(owner=shared.owner.user_id, name=shared.name, films=films) if films else None
        summary = f"adding {listing(films[:MOST_NAMED])} to {shared.label}"
        return await commit(context, Change(summary=summary, addition=addition))

    return await context.write(work)


async def take_back(context: Context, addition: Addition) -> bool:
    """Within a write. False if the list is no longer shared with the user, and so stays as it is."""
    if not (theirs := await _as_its_owner(context, addition.owner, addition.name)):
        return False
    titles = {film.id: film.title for film in addition.films}
    held = await read_entries(theirs, list(titles))
    ids = [id for id, entry in held.items() if entry.movie.title == titles[id]]  # Another catalogue may reuse an id.
    await revise_entries(theirs, ids, Edit(take_off=[addition.name]))
    return True


async def _as_its_owner(context: Context, owner: str, name: str) -> Context | None:
    """Checked under the owner's lock, which their leaving and unsharing take too."""
    await context.untraced().run("household/lock", name=f"lock:{owner}")
    if not any((each.owner.user_id, each.name) == (owner, name) for each in (await read_household(context)).lists):
        return None
    theirs = context.untraced(owner)
    theirs.turn_id = f"member:{uuid.uuid4().hex}"  # Which the owner's "undo" passes over.
    return theirs
