// The best-liked films that fit. It walks an index in order, and stops when it has enough.
:param q => {conditions: [{on: 'genre', value: ['Comedy'], wanted: true}], limit: 40};
MATCH (m:Movie)
USING INDEX m:Movie(appeal)
WHERE m.appeal >= 0 AND all(condition IN $q.conditions WHERE
  // include parts/meets
)
WITH m ORDER BY m.appeal DESC LIMIT $q.limit
RETURN m {
  // include parts/film
} AS film
