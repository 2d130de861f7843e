// Adds our own properties to a batch of another program's films.
// writes
:param rows => [{id: '1387', shownTitle: 'Jaws'}];
UNWIND $rows AS film
MATCH (m:Movie {id: film.id})
SET m += film
