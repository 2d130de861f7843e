// The films that meet the conditions and whose summaries match some words, lie near a vector, or are given by id.
// `near` holds that vector, or nothing. A hint is a condition that may be misremembered, so it is only counted.
:param q => {words: 'shark beach', verbatim: ['shark'], near: [], ids: [], conditions: [], each: 100,
  hints: [{on: 'year', value: [1970, 1979], wanted: true}]};
CALL () {
  CALL db.index.fulltext.queryNodes('movie_agent_plots', $q.words, {limit: 1500}) YIELD node AS m, score
  RETURN m, score, false AS is_near
  UNION ALL
  UNWIND $q.near AS vector
  CALL db.index.vector.queryNodes('movie_agent_vectors', $q.each, vector) YIELD node AS m
  RETURN m, 0.0 AS score, true AS is_near
  UNION ALL
  UNWIND $q.ids AS id
  MATCH (m:Movie {id: id})
  RETURN m, 0.0 AS score, true AS is_near
}
WITH m, max(score) AS score, max(is_near) AS is_near
WHERE all(condition IN $q.conditions WHERE
  // include parts/meets
)
// Of the films that only the words found, the best are enough.
WITH m, score ORDER BY is_near DESC, score * (1 + 0.15 * log(1 + m.fame)) DESC, m.id LIMIT 2 * $q.each + size($q.ids)
WITH m, score,
     2 * vector.similarity.cosine(m.vector, $q.near[0]) - 1 AS cosine,
     size([word IN $q.verbatim WHERE toLower(m.summary) CONTAINS word OR m.topics CONTAINS word]) AS verbatim,
     size($q.hints) - size([condition IN $q.hints WHERE
       // include parts/meets
     ]) AS missed
RETURN collect(m {.id, .fame, story_words: coalesce(m.storyWords, 0), score, cosine, verbatim, missed}) AS films
