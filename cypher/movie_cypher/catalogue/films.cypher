// Adds a batch of films. One that is there already gains only our own properties.
// writes
:param films => [{id: '1387', title: 'Jaws', released: '1975-06-20', imdbRating: 8.1, ours: {shownTitle: 'Jaws'}}];
UNWIND $films AS film
MERGE (m:Movie {id: film.id})
ON CREATE SET m.title = film.title, m.released = date(film.released), m.imdbRating = film.imdbRating
SET m += film.ours
