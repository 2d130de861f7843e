// Films and people by name. Each search is a Lucene query made of keys, which hold only letters and digits.
:param searches => ['jaws tomhanks matrx~1'];
UNWIND $searches AS search
CALL db.index.fulltext.queryNodes('movie_agent_names', search, {limit: 2000}) YIELD node
RETURN DISTINCT node.nameKeys AS keys, node.fame AS fame, coalesce(node.shownTitle, node.name) AS name,
       CASE WHEN node:Movie THEN node.id END AS id, node.releaseYear AS year,
       node.otherYears AS other_years, node.directorNames[0] AS director, nullIf(node.namesakeNote, '') AS note,
       node.acted AS acted, node.directed AS directed
