// The films whose summaries best match some words, and in a second row those whose whole plots do.
:param words => 'shark^1 beach^0.5';
:param each => 100;
UNWIND ['movie_agent_plots', 'movie_agent_whole_plots'] AS index
CALL (index) {
  CALL db.index.fulltext.queryNodes(index, $words, {limit: $each}) YIELD node AS m, score
  WITH m, score WHERE m.id IS NOT NULL
  RETURN collect(m.id) AS ids, collect(score) AS scores
}
RETURN ids, scores
