// The first of some films that meet the conditions. A hint is a condition that is only preferred, so it is counted.
:param q => {ids: ['1387'], limit: 80, conditions: [], hints: []};
UNWIND $q.ids AS id
MATCH (m:Movie {id: id})
WHERE all(condition IN $q.conditions WHERE
  // include parts/meets
)
WITH m LIMIT $q.limit
RETURN collect(m.id) AS ids, collect(size($q.hints) - size([condition IN $q.hints WHERE
  // include parts/meets
])) AS missed
