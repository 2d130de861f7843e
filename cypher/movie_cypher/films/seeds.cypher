// The films that a recommendation starts from. One that counts for little is read only as far as its strongest weights.
:param seeds => [{id: '608', weights: 100, with_vector: true}];
UNWIND $seeds AS seed
MATCH (m:Movie {id: seed.id})
// As one row, since the driver spends longer on each row than the database does.
RETURN collect({
  traits: m {
    // include parts/traits
  },
  raters: COUNT { (m)<-[:RATED]-() },
  alike_ids: coalesce(m.alikeIds[..seed.weights], []),
  alike_weights: coalesce(m.alikeWeights[..seed.weights], []),
  vector: CASE WHEN seed.with_vector THEN m.vector END
}) AS seeds
