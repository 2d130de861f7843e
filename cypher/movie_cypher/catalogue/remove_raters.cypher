// Removes a batch of our raters with their ratings. One to whom somebody has added anything stays, without them.
// writes
:param rows => ['1'];
UNWIND $rows AS id
MATCH (u:User {id: id})
CALL (u) { MATCH (u)-[r:RATED]->(:Movie) DELETE r }
WITH u WHERE NOT (u)--() AND size(keys(u)) = 2
DELETE u
