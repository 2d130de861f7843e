// Adds or changes a batch of films, with their links to people and genres. Only links that the film listed before,
// and lists no longer, are removed.
// writes
:param rows => [{id: '1387', title: 'Jaws', actorNames: ['Roy Scheider'], directorNames: [], genreNames: ['Horror']}];
UNWIND $rows AS film
MERGE (m:Movie {id: film.id})
WITH m, film
CALL (m, film) {
  MATCH (m)-[r:ACTED_IN|DIRECTED|IN_GENRE]-(other)
  WITH r, other,
       CASE type(r) WHEN 'ACTED_IN' THEN 'actorNames' WHEN 'DIRECTED' THEN 'directorNames' ELSE 'genreNames' END AS list
  WHERE other.name IN m[list] AND NOT other.name IN film[list]
  DELETE r
}
SET m += film
// A fact that we now give is no longer a library's, to be taken away with that library.
SET m.libraryMinutes = CASE WHEN film.minutes IS NULL THEN m.libraryMinutes END,
    m.libraryCertificate = CASE WHEN film.certificate IS NULL THEN m.libraryCertificate END,
    m.librarySummary = CASE WHEN film.summary IS NULL THEN m.librarySummary END
WITH m, [(p)-[:ACTED_IN]->(m) | p.name] AS actors, [(p)-[:DIRECTED]->(m) | p.name] AS directors,
     [(m)-[:IN_GENRE]->(g) | g.name] AS genres
CALL (m, actors) {
  UNWIND [name IN m.actorNames WHERE NOT name IN actors] AS name
  MATCH (p:Person {name: name}) CREATE (p)-[:ACTED_IN]->(m)
}
CALL (m, directors) {
  UNWIND [name IN m.directorNames WHERE NOT name IN directors] AS name
  MATCH (p:Person {name: name}) CREATE (p)-[:DIRECTED]->(m)
}
CALL (m, genres) {
  UNWIND [name IN m.genreNames WHERE NOT name IN genres] AS name
  MERGE (g:Genre {name: name}) CREATE (m)-[:IN_GENRE]->(g)
}
