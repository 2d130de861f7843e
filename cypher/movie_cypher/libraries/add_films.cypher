// Adds or rewrites a batch of films that only a library has, with their links to people and genres.
// writes
:param films => [{id: 'library:salt-road-2001', title: 'Salt Road', shownTitle: 'Salt Road', owned: true,
  genreNames: ['Drama'], actorNames: [], directorNames: ['Ada Quill'], libraryDigest: 'a1'}];
UNWIND $films AS film
MERGE (m:Movie {id: film.id})
SET m += film
WITH collect(m) AS films
UNWIND films AS m
CALL (m) { MATCH (m)-[link:ACTED_IN|DIRECTED|IN_GENRE]-() DELETE link }
CALL (m) { UNWIND m.actorNames AS name MATCH (p:Person {name: name}) CREATE (p)-[:ACTED_IN]->(m) }
CALL (m) { UNWIND m.directorNames AS name MATCH (p:Person {name: name}) CREATE (p)-[:DIRECTED]->(m) }
CALL (m) { UNWIND m.genreNames AS name MERGE (g:Genre {name: name}) CREATE (m)-[:IN_GENRE]->(g) }
