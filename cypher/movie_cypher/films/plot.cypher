// The films that meet the conditions and whose summaries best match some words. A hint is a condition that may be
// misremembered: each one that a film misses multiplies its score by `lenience`.
:param q => {words: 'shark beach', verbatim: ['shark'], conditions: [], lenience: 0.6, skip: 0, limit: 5,
  hints: [{on: 'year', value: [1970, 1979], wanted: true}]};
CALL db.index.fulltext.queryNodes('movie_agent_plots', $q.words, {limit: 1500}) YIELD node AS m, score
WHERE all(condition IN $q.conditions WHERE
  // include parts/meets
)
WITH m, score, size($q.hints) - size([condition IN $q.hints WHERE
  // include parts/meets
]) AS missed
// The index holds stems, in which boxing and the box office are one, so a word that stands as it was typed counts more.
WITH m, missed, score * (1 + 2 * size([word IN $q.verbatim WHERE toLower(m.summary) CONTAINS word])) AS score
// People half remember well-known films far more often than obscure ones.
WITH m, score * $q.lenience ^ missed * (1 + 0.15 * log(1 + m.fame)) AS score
WITH m ORDER BY score DESC, m.id SKIP $q.skip LIMIT $q.limit
RETURN m {
  // include parts/film
  , .summary, link: m.summaryLink
} AS film
