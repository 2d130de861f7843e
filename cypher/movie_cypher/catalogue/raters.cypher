// Adds or replaces a batch of the data set's raters with all their ratings. A :User that is not ours is left alone.
// writes
:param rows => [{id: '1', digest: 'a1', films: ['1387'], ratings: [4.0], times: [964982703]}];
UNWIND $rows AS rater
MERGE (u:User {id: rater.id})
ON CREATE SET u.digest = ''
WITH u, rater WHERE u.digest IS NOT NULL
SET u.digest = rater.digest
WITH u, rater
CALL (u) { MATCH (u)-[r:RATED]->() DELETE r }
UNWIND range(0, size(rater.films) - 1) AS i
MATCH (m:Movie {id: rater.films[i]})
CREATE (u)-[:RATED {rating: rater.ratings[i], timestamp: rater.times[i]}]->(m)
