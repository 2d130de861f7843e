// Links a batch of films to the people and genres that they list.
// writes
:param ids => ['1387'];
UNWIND $ids AS id
MATCH (m:Movie {id: id})
CALL (m) { UNWIND m.actorNames AS name MATCH (p:Person {name: name}) MERGE (p)-[:ACTED_IN]->(m) }
CALL (m) { UNWIND m.directorNames AS name MATCH (p:Person {name: name}) MERGE (p)-[:DIRECTED]->(m) }
CALL (m) { UNWIND m.genreNames AS name MERGE (g:Genre {name: name}) MERGE (m)-[:IN_GENRE]->(g) }
