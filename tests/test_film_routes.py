from movie_agent.data.imports.exports import LARGEST_FILE
from movie_agent.data.starters import varied
from movie_tools import Film
from support import ALIEN, FARGO, JAWS


def test_a_film_has_its_cast_crew_and_oscars(http):
    jaws = http.get(f"/films/{JAWS}").json()
    assert (jaws["minutes"], jaws["certificate"], jaws["directors"]) == (124, "PG", ["Steven Spielberg"])
    assert {"name": "Robert Shaw", "character": "Quint"} in jaws["cast"]
    assert [(oscar["won"], oscar["nominees"]) for oscar in jaws["oscars"]] == [
        (True, ["John Williams"]),
        (False, ["Richard D. Zanuck", "David Brown"]),
    ]
    assert http.get("/films/none").json()["error"]["code"] == "unknown_film"


def test_a_person_has_their_films_by_job(http):
    def titles(name, job):
        return [film["title"] for film in http.get(f"/people/{name}").json()[job]]

    assert {"Aliens", "Titanic"} <= set(titles("James Cameron", "directed"))
    assert titles("James Cameron", "wrote") == ["Aliens"]
    assert (titles("John Williams", "scored"), titles("John Williams", "acted")) == (["Jaws"], [])
    assert http.get("/people/No%2Fbody").status_code == 404


def test_everyone_whom_a_film_credits_has_a_page_with_that_film(http):
    for id in (JAWS, ALIEN):
        film = http.get(f"/films/{id}").json()
        for credit, job in (("directors", "directed"), ("writers", "wrote"), ("composers", "scored")):
            for name in film[credit]:
                assert id in [each["id"] for each in http.get(f"/people/{name}").json()[job]]


def test_several_films_come_with_the_users_marks(http, user):
    http.put(f"/users/{user}/shelf/{JAWS}", json={"rating": 4.5})
    entries = http.get(f"/users/{user}/films", params={"id": [JAWS, "none", ALIEN]}).json()
    assert [(entry["movie"]["minutes"], entry.get("rating")) for entry in entries] == [(124, 4.5), (117, None)]


def test_starters_leave_out_what_is_marked_or_passed(http, user):
    def ids(**parameters):
        return [film["id"] for film in http.get(f"/users/{user}/starters", params=parameters).json()]

    marked, passed, *_ = ids()
    http.put(f"/users/{user}/shelf/{marked}", json={"unwanted": True})
    later = ids(without=[passed, FARGO], limit=50)
    assert len(set(later)) == 50
    assert not {marked, passed, FARGO} & set(later)


def test_starters_are_the_best_known_of_each_kind():
    kinds = [("Crime", 1994), ("Crime", 1995), ("Crime", 1996), ("Comedy", 1994), ("Horror", 1978), ("Horror", 1979)]
    films = [Film(id=str(place), title="", genres=[genre], year=year) for place, (genre, year) in enumerate(kinds)]
    assert [film.id for film in varied(films, 3)] == ["0", "4", "3"]


def test_a_shelf_is_searched_by_title_and_year(http, user):
    def found(search):
        entries = http.get(f"/users/{user}/shelf", params={"search": search}).json()["entries"]
        return [entry["movie"]["id"] for entry in entries]

    http.put(f"/users/{user}/shelf/{JAWS}", json={"seen": True})
    assert [found(text) for text in ("Jaws (1975)", "jaws 1975", "jaws 1999")] == [[JAWS], [JAWS], []]


def test_the_last_choice_is_kept_until_its_question_is_closed(http, user):
    def choose(id, thread=None):
        question = {"message": "This one", "tap": {"action": "choose", "id": id}, "user_id": user, "thread_id": thread}
        return http.post("/chat", json=question).json()["thread_id"]

    path, thread = f"/users/{user}/choice", choose(JAWS)
    assert http.get(path).json()["movie"]["id"] == JAWS
    http.delete(path)
    assert http.get(path).json() is None
    choose(ALIEN, thread)
    assert http.get(path).json()["movie"]["id"] == ALIEN


def test_a_file_that_is_too_large_is_called_a_file(http, user):
    refusal = http.post(f"/users/{user}/ratings/import", content=b"x" * (LARGEST_FILE + 1))
    assert refusal.json()["error"]["message"] == "The file is over the limit of 20 MB. Split it."
