// The films that may be of a series: those given, and those that their series' name or their summary places in it.
// `phrase` is a Lucene query that narrows the summaries down; `named` and `stated` are regular expressions.
:param q => {ids: ['1214'], phrase: 'summary:"alien"', named: '(?iu).*alien.*', stated: '(?isu).*alien franchise.*'};
CALL () {
  UNWIND $q.ids AS id
  MATCH (m:Movie {id: id})
  RETURN m, false AS is_placed
  UNION ALL
  MATCH (m:Movie)
  USING INDEX SEEK m:Movie(seriesName)
  WHERE m.seriesName > '' AND m.seriesName =~ $q.named
  RETURN m, true AS is_placed
  UNION ALL
  CALL db.index.fulltext.queryNodes('movie_agent_plots', $q.phrase, {limit: 300}) YIELD node AS m
  WHERE m.summary =~ $q.stated
  RETURN m, true AS is_placed
}
WITH m, max(is_placed) AS is_placed
RETURN collect(m {
  .id, title: m.shownTitle, year: m.releaseYear, .fame, people: m.directorNames + m.actorNames,
  is_placed, is_titled: m.id IN $q.ids
}) AS films
