// The best-liked films that fit, and those of each kind among them, where the start gives few enough to sort them all.
:param q => {start: 'people', people: ['Tom Hanks'], conditions: [], limit: 40, each: 10,
  kinds: [[{on: 'genre', value: ['Comedy'], wanted: true}]]};
CALL () {
  // include parts/start
}
WITH m ORDER BY m.appeal DESC, m.id
WITH collect(m) AS films
CALL (films) {
  UNWIND films AS m
  WITH m
  WHERE all(condition IN $q.conditions WHERE
    // include parts/meets
  )
  WITH m LIMIT $q.limit
  RETURN collect(m.id) AS ids
}
CALL (films, ids) {
  UNWIND CASE WHEN size(ids) = $q.limit THEN $q.kinds ELSE [] END AS kind
  CALL (films, kind) {
    UNWIND films AS m
    WITH m
    WHERE all(condition IN kind + $q.conditions WHERE
      // include parts/meets
    )
    RETURN m LIMIT $q.each
  }
  RETURN collect(m.id) AS of_the_kinds
}
RETURN ids, of_the_kinds
