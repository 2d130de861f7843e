// Removes a batch of our films.
// writes
:param rows => ['1387'];
UNWIND $rows AS id
MATCH (m:Movie {id: id})
DETACH DELETE m
