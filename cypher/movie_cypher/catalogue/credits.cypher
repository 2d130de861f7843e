// Links a batch of films to the people and genres that they list. One that has links got them in a first try.
// writes
:param ids => ['1387'];
UNWIND $ids AS id
MATCH (m:Movie {id: id}) WHERE NOT (m)--()
WITH collect(m) AS films
UNWIND films AS m
CALL (m) { UNWIND m.actorNames AS name MATCH (p:Person {name: name}) CREATE (p)-[:ACTED_IN]->(m) }
CALL (m) { UNWIND m.directorNames AS name MATCH (p:Person {name: name}) CREATE (p)-[:DIRECTED]->(m) }
CALL (m) { UNWIND m.genreNames AS name MERGE (g:Genre {name: name}) CREATE (m)-[:IN_GENRE]->(g) }
