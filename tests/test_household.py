"""A household chooses together, and its members learn no more of each other than the invitation says."""

import asyncio
import json
from uuid import uuid4

import pytest

from movie_agent import Failure
from movie_agent.data.backup.restore import restore
from movie_agent.data.backup.save import save
from movie_tools.household import membership
from support import ALIEN, FARGO, HEAT, JAWS, serving

SECRET = "A note for no one else"


class Person:
    def __init__(self, http, user, key=None):
        self.http, self.user, self.headers = http, user, {"Authorization": f"Bearer {key}"} if key else {}

    def __call__(self, method, path, body=None):
        return self.http.request(method, f"/users/{self.user}{path}", json=body, headers=self.headers)

    def invite(self, name="Ann"):
        return self("POST", "/household/invitations", {"name": name}).json()["code"]

    def join(self, code, name="Sam"):
        return self("POST", "/household/join", {"code": code, "name": name})

    @property
    def others(self):
        return [member["name"] for member in self("GET", "/household").json()["others"]]


@pytest.fixture
def ann(http, user):
    return Person(http, user)


@pytest.fixture
def sam(http, ann):
    sam = Person(http, uuid4().hex)
    sam.join(ann.invite()).raise_for_status()
    return sam


def chips(reply):
    return [chip.text for chip in reply.request or []]


def test_a_code_says_what_is_shared_works_once_and_ends_with_its_maker(http, ann):
    sam, kim, code, second = Person(http, uuid4().hex), Person(http, uuid4().hex), ann.invite(), ann.invite()
    offer = sam("POST", "/household/preview", {"code": code}).json()
    assert (offer["inviter"], "seen or refused" in offer["terms"], "no keys" in offer["terms"]) == ("Ann", True, True)
    assert sam.join(code, "ANN").status_code == 422
    assert sam.join(code.lower().replace("-", " ")).is_success
    assert (ann.others, sam.others) == (["Sam"], ["Ann"])
    assert kim.join(code, "Kim").json() == kim.join("AAAA-AAAA-AAAA-AAAA", "Kim").json()
    ann("DELETE", "/household")
    assert (kim.join(second, "Kim").status_code, ann.others, sam.others) == (404, [], [])


async def test_eight_is_the_limit_even_when_two_join_at_once(agent, ann):
    for number in range(6):
        ann("PUT", f"/household/children/Child {number}", {"age": 5}).raise_for_status()
    joiners = [(await agent.context(uuid4().hex, writes=True), ann.invite()) for _ in range(2)]
    outcomes = await asyncio.gather(*(membership.join(*each) for each in joiners), return_exceptions=True)
    assert [each.code for each in outcomes if isinstance(each, Failure)] == ["household_full"]
    assert ann("PUT", "/household/children/One more", {"age": 5}).status_code == 422


async def test_a_pick_goes_by_both_and_leaves_out_what_either_has_seen_or_refuses(say, run, ann, sam):
    ann("PUT", f"/shelf/{HEAT}", {"rating": 5})
    sam("PUT", f"/shelf/{ALIEN}", {"rating": 5})
    alone, first = await run("Recommender"), await run("Recommender", viewers=["Sam"])
    assert alone.values != first.values
    sam("PUT", f"/shelf/{first.movies[0].id}", {"seen": True})
    sam("PUT", f"/shelf/{first.movies[1].id}", {"unwanted": True})
    sam("PUT", "/tastes", {"never_genres": ["Comedy"]})
    reply = await say("films.suggest", "[50|count] films for [sam|member] and me")
    assert not {film.id for film in reply.movies} & {ALIEN, HEAT, first.movies[0].id, first.movies[1].id}
    assert not any("Comedy" in film.genres for film in reply.movies)
    assert (chips(reply), all("Sam" in film.reason for film in reply.movies)) == (["with Sam"], True)
    assert chips(await say("films.suggest", "a [comedy|genre] then")) == ["Comedy", "with Sam"]
    sam("DELETE", "/household")
    assert chips(await say("films.change", "more")) == ["Comedy"]


async def test_the_kids_are_as_old_as_their_profiles_say(say, chat, ann, sam):
    sam("PUT", "/household/children/Leo", {"age": 4})
    ann("PUT", "/household/children/Mia", {"age": 14})
    reply = await say("films.suggest", "something with [the kids|age]")
    assert (sorted(chips(reply)), "4-year-old" in reply.answer) == (["with Leo, aged 4", "with Mia, aged 14"], True)
    assert "14-year-old" in (await say("films.change", "[Leo|drop] has gone to bed")).answer
    assert len(chips(await say("films.suggest", "one for [all of us|member]"))) == 3
    sam("DELETE", "/household")
    assert "for a 4-year-old" in chips(await say("films.change", "more"))
    assert sam("GET", "/household").json()["you"]["children"] == [{"name": "Leo", "age": 4}]


async def test_with_no_household_a_named_viewer_changes_nothing(say, run):
    reply = await say("films.suggest", "a [thriller|genre] for [my wife|member] and I")
    assert (reply.status, chips(reply), reply.not_applied) == ("answered", ["Thriller"], [])
    assert reply.movies == (await run("Recommender", genre="Thriller")).movies


async def test_any_member_adds_to_a_shared_list_and_its_maker_keeps_it(say, run, ann, sam, stored):
    sam("PUT", f"/shelf/{JAWS}", {"lists": ["Film club"], "rating": 1.5})
    sam("PUT", "/household/lists/film club")
    added = await say("note", "add [Heat|wanted] to the [club|list] list")
    assert added.answer == "Saved: Heat (1995) is on Sam's Film club."
    shown = await say("shelf", "what's on our [shared|list] list")
    assert shown.answer == "2 films are on Sam's Film club:\n- Heat (1995)\n- Jaws (1975)"
    picked = await say("films.suggest", "pick from [Sam's|list] list")
    assert {film.id for film in picked.movies} == {HEAT, JAWS}
    assert (await run("Mark", movie="Jaws", mark="unlisted", list="Film club")).status == "unsupported"
    await run("Mark", movie=["Fargo", "Jaws"], mark="wanted", list="Film club")
    await run("Undo")
    ann("DELETE", "/household")
    assert (await run("Undo")).status == "unsupported"
    kept = sam("GET", "/shelf?list=Film club").json()["entries"]
    assert ({entry["movie"]["id"] for entry in kept}, await stored()) == ({HEAT, JAWS}, {})


async def test_a_child_and_a_sharing_can_be_undone_but_not_into_another_household(run, http, ann, sam):
    await run("Household", do="child", name="Leo", age=4)
    first = ann("PUT", "/household/children/Mia", {"age": 9}).headers["X-Change-Id"]
    await run("Household", do="share", name="watchlist")
    await run("Household", do="unshare", name="watchlist")
    ann("POST", f"/undo?change_id={first}")
    await run("Undo")
    assert sam("GET", "/household").json()["others"][0] == {
        "name": "Ann",
        "children": [{"name": "Leo", "age": 4}],
        "lists": ["watchlist"],
    }
    await run("Household", do="leave")
    await run("Household", do="join", name=sam.invite("Sam"))
    assert sam("GET", "/household").json()["others"][0]["lists"] == []


@pytest.fixture(scope="module")
def locked(settings):
    keys = {f"key-{name}": f"{name}-at-home" for name in ("ann", "sam", "kim")}
    with serving(settings.model_copy(update={"movie_agent_api_keys": keys})) as http:
        yield http


@pytest.fixture
def three(locked, reader):
    """Sam is in Ann's household, and Kim is not."""
    people = ann, sam, kim = [Person(locked, f"{name}-at-home", f"key-{name}") for name in ("ann", "sam", "kim")]
    for person in people:
        person("DELETE", "")
    sam.join(ann.invite()).raise_for_status()
    for person in (sam, kim):
        person("PUT", f"/diary/2024-05-03/{FARGO}", {"rating": 4.75, "note": SECRET})
        person("PUT", f"/shelf/{FARGO}", {"lists": ["Private"]})
        person("PUT", f"/shelf/{JAWS}", {"lists": ["Club"], "rating": 1.25})
        person("PUT", "/tastes", {"never_people": ["Al Pacino"]})
    sam("PUT", "/household/lists/Club").raise_for_status()
    return people


def by_every_protocol(person, reader, name):
    """All that comes back of asking for a pick with somebody, transcripts included."""
    message, asked = reader.learn("films.suggest", f"a film for [{name}|member] and me"), {"viewers": [name]}
    call = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "Recommender", "arguments": asked}}
    bodies = {
        "/chat/stream": {"message": message},
        "/tools/Recommender": asked,
        "/v1/chat/completions": {"messages": [{"role": "user", "content": message}]},
        "/movie-agent/invoke": {"input": {"input": message}},
        "/mcp": call,
    }
    headers = person.headers | {"Accept": "application/json, text/event-stream"}
    texts = [
        person.http.post(path, json=body, headers=headers).raise_for_status().text for path, body in bodies.items()
    ]
    threads = [f"/threads/{thread['thread_id']}" for thread in person("GET", "/threads").json()]
    return texts, [person.http.get(path, headers=headers).raise_for_status().text for path in threads]


def test_a_pick_shows_nothing_of_a_members_shelf_on_any_protocol(three, reader):
    ann, sam, _ = three
    answers, transcripts = by_every_protocol(ann, reader, "Sam")
    assert all("should suit Sam" in text for text in answers)
    added = reader.learn("note", "add [Jaws|wanted] and [Heat|wanted] to [Club|list]")
    transcripts.append(ann.http.post("/chat/stream", json={"message": added}, headers=ann.headers).text)
    transcripts.append(ann("GET", "/household/members/Sam/lists/Club").raise_for_status().text)
    for secret in (SECRET, "Fargo", FARGO, ":4.75", ":1.25", "Private", "Al Pacino"):
        assert not any(secret in text for text in answers + transcripts), secret
    assert "no keys" not in ann("GET", "/household").json()["terms"]

    as_sam = Person(ann.http, sam.user, "key-ann")
    for path in ("/diary", "/stats", "/stats/films?by=genre&name=Crime", "/shelf", "/export", "/threads", "/household"):
        assert as_sam("GET", path).status_code == 403
    assert as_sam("PUT", f"/diary/2024-05-03/{HEAT}", {}).status_code == 403
    assert as_sam("DELETE", "/household").status_code == 403
    for method, film in (("GET", ""), ("PUT", f"/{HEAT}")):
        assert ann(method, f"/household/members/Sam/lists/Private{film}").status_code == 404


def test_a_user_outside_the_household_is_like_one_who_does_not_exist(three):
    ann, _, kim = three

    def asking_for(name):
        picked = ann.http.post("/tools/Recommender", json={"viewers": [name]}, headers=ann.headers)
        listed = ann("GET", f"/household/members/{name}/lists/Club")
        return json.dumps([picked.json(), listed.json()]).replace(name, "NAME")

    assert asking_for(kim.user) == asking_for("nobody-at-all")


@pytest.mark.parametrize("ending", ["/household", ""], ids=["leaving", "deletion"])
async def test_an_ended_membership_stays_ended_after_a_restore(three, reader, agent, tmp_path, ending):
    ann, sam, kim = three
    sam("PUT", "/household/children/Leo", {"age": 4})
    code = sam.invite("Sam")
    await save(agent.graph, tmp_path / "backup")
    sam("DELETE", ending).raise_for_status()
    with (tmp_path / "backup").open("rb") as file:
        await restore(agent.graph, file)
    assert (ann.others, sam.others, kim.join(code, "Kim").status_code) == ([], [], 404)
    assert ann("GET", "/household/members/Sam/lists/Club").status_code == 404
    assert not any("suit Sam" in text for text in by_every_protocol(ann, reader, "Sam")[0])
    assert sam("GET", "/household").json()["you"] == {
        "name": sam.user,
        "children": [{"name": "Leo", "age": 4}],
        "lists": [],
    }
    assert sam("GET", "/diary").json()["viewings"][0]["note"] == SECRET


async def test_a_restore_does_not_share_a_list_again(three, agent, tmp_path):
    ann, sam, _ = three
    await save(agent.graph, tmp_path / "backup")
    sam("DELETE", "/household/lists/Club")
    with (tmp_path / "backup").open("rb") as file:
        await restore(agent.graph, file)
    assert (ann.others, ann("GET", "/household/members/Sam/lists/Club").status_code) == (["Sam"], 404)
