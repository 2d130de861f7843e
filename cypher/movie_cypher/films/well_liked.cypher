// The best-liked films that fit. It walks an index in order, and stops when it has enough or has gone `depth` films far.
:param q => {conditions: [{on: 'genre', value: ['Comedy'], wanted: true}], limit: 40, depth: 5000};
CALL () {
  MATCH (m:Movie)
  USING INDEX m:Movie(appeal)
  WHERE m.appeal >= 0
  RETURN m ORDER BY m.appeal DESC LIMIT $q.depth
}
WITH m
WHERE all(condition IN $q.conditions WHERE
  // include parts/meets
)
WITH m LIMIT $q.limit
RETURN collect(m.id) AS ids
