// The films worth ranking: those that are given, those nearest to some vectors, and the best-liked of some people.
// Each comes with its cosine to each vector of `towards`, which is null while the film has no vector.
:param q => {ids: ['1387'], near: [], towards: [], people: ['Joel Coen'], each: 80,
  conditions: [{on: 'seen or unwanted', value: {viewer: 'default'}, wanted: false}]};
CALL () {
  UNWIND $q.ids AS id
  MATCH (m:Movie {id: id})
  RETURN m
  UNION
  UNWIND $q.near AS vector
  CALL db.index.vector.queryNodes('movie_agent_vectors', $q.each, vector) YIELD node AS m
  RETURN m
  UNION
  UNWIND $q.people AS name
  MATCH (:Person {name: name})-[:ACTED_IN|DIRECTED]->(m:Movie)
  WITH m, count(*) AS shared
  RETURN m ORDER BY shared DESC, m.appeal DESC, m.id LIMIT $q.each
}
WITH m ORDER BY m.id
WHERE m.fame >= 0 AND all(condition IN $q.conditions WHERE
  // include parts/meets
)
WITH m {
  // include parts/traits
} AS traits, [vector IN $q.towards | 2 * vector.similarity.cosine(m.vector, vector) - 1] AS cosines
// As one row, since the driver spends longer on each row than the database does.
RETURN collect(traits) AS traits, collect(cosines) AS cosines
