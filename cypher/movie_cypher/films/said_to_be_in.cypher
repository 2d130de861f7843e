// The films whose summaries have one of some phrases. The search is made of quoted words.
:param search => '"james bond series" "james bond franchise"';
CALL db.index.fulltext.queryNodes('movie_agent_plots', $search, {limit: 100}) YIELD node
RETURN collect(node.id) AS ids
