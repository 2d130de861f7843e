// What else the raters of some films liked. One that counts for little is read only as far as its strongest weights.
:param seeds => [{id: '608', weights: 100}];
UNWIND $seeds AS seed
MATCH (m:Movie {id: seed.id})
RETURN collect(m {
  .id,
  raters: COUNT { (m)<-[:RATED]-() },
  alike_ids: coalesce(m.alikeIds[..seed.weights], []),
  alike_weights: coalesce(m.alikeWeights[..seed.weights], [])
}) AS seeds
