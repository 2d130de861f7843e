// The films that a recommendation starts from. One that counts for little is read only as far as its strongest weights.
:param seeds => [{id: '608', weights: 100, with_vector: true}];
UNWIND $seeds AS seed
MATCH (m:Movie {id: seed.id})
RETURN m {
  // include parts/traits
} AS traits, COUNT { (m)<-[:RATED]-() } AS raters, coalesce(m.alikeIds[..seed.weights], []) AS alike_ids,
coalesce(m.alikeWeights[..seed.weights], []) AS alike_weights, CASE WHEN seed.with_vector THEN m.vector END AS vector
