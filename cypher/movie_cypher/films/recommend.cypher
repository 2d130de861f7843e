// Ranks films from weighted starting films: by the weights learnt from ratings, or by the people that they share.
:param q => {by: 'ratings', seeds: ['608', '1'], weights: [1.0, -0.5], limit: 5,
  conditions: [{on: 'seen or unwanted', value: {viewer: 'default'}, wanted: false}]};
CALL () {
  UNWIND CASE $q.by WHEN 'ratings' THEN range(0, size($q.seeds) - 1) ELSE [] END AS s
  MATCH (seed:Movie {id: $q.seeds[s]})
  WITH seed.alikeIds AS ids, seed.alikeWeights AS weights, $q.weights[s] AS liking, s
  // A seed that counts for little is read only as far as its strongest weights.
  UNWIND range(0, size(ids[..toInteger(20 + 200 * abs(liking))]) - 1) AS i
  WITH ids[i] AS id, liking * weights[i] AS pull, s
  // The strongest pull and its seed travel as one number, which is far cheaper to aggregate than a pair.
  WITH id, sum(pull) AS score, max(toInteger(pull * 1e7) * 10000 + s) % 10000 AS s
  WHERE score > 0
  WITH id, score, s ORDER BY score DESC, id
  MATCH (m:Movie {id: id})
  RETURN m, score, $q.seeds[s] AS because, null AS through
  UNION ALL
  UNWIND CASE $q.by WHEN 'people' THEN range(0, size($q.seeds) - 1) ELSE [] END AS s
  MATCH (seed:Movie {id: $q.seeds[s]})<-[a:ACTED_IN|DIRECTED]-(p:Person)-[b:ACTED_IN|DIRECTED]->(m:Movie)
  WHERE type(a) = type(b)
  WITH m, seed, p, $q.weights[s] * CASE type(a) WHEN 'DIRECTED' THEN 2.5 ELSE 1 END
       * (0.2 + 2.0 * size([g IN m.genreNames WHERE g IN seed.genreNames])
                / (1 + size(m.genreNames) + size(seed.genreNames))) AS pull
  ORDER BY pull DESC
  WITH m, sum(pull) * log(3 + m.appeal) AS score, collect(seed.id)[0] AS because, collect(p.name)[0] AS through
  WHERE score > 0
  RETURN m, score, because, through ORDER BY score DESC, m.id
}
// Each branch is in order already, so only as many films are read as it takes to fill the list.
WITH m, because, through
WHERE all(condition IN $q.conditions WHERE
  // include parts/meets
)
WITH m, because, through LIMIT $q.limit
MATCH (seed:Movie {id: because})
RETURN m {
  // include parts/film
} AS film, seed {.id, title: seed.shownTitle, year: seed.releaseYear, directors: seed.directorNames} AS because, through
