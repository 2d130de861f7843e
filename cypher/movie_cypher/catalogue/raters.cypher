// Adds a batch of the data set's raters with all their ratings. One that is there already was added by a first try.
// writes
:param raters => [{id: '1', films: ['1387'], ratings: [4.0], times: [964982703]}];
UNWIND [rater IN $raters WHERE NOT EXISTS { (:User {id: rater.id}) }] AS rater
CREATE (u:User {id: rater.id})
WITH u, rater
UNWIND range(0, size(rater.films) - 1) AS i
MATCH (m:Movie {id: rater.films[i]})
CREATE (u)-[:RATED {rating: rater.ratings[i], timestamp: rater.times[i]}]->(m)
