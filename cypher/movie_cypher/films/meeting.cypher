// Every film that meets the conditions, for when few of the best do.
:param q => {start: 'people', people: ['Tom Hanks'], conditions: []};
CALL () {
  // include parts/start
}
WITH m
WHERE m.fame >= 0 AND all(condition IN $q.conditions WHERE
  // include parts/meets
)
RETURN collect(DISTINCT m.id) AS ids
