// The films that have these IMDb ids or name keys, with all their titles and years.
:param ids => ['tt0073195'];
:param searches => ['jaws matrix'];
:param all => true;
CALL () {
  MATCH (m:Movie) WHERE m.imdbId IN $ids
  RETURN m
  UNION
  UNWIND $searches AS search
  CALL db.index.fulltext.queryNodes('movie_agent_names', search) YIELD node AS m
  WHERE m:Movie
  RETURN m
}
WITH m WHERE $all OR NOT m.id STARTS WITH 'library:'
RETURN m.id AS id, [m.shownTitle] + coalesce(m.otherTitles, []) AS titles,
       [year IN [m.releaseYear] + coalesce(m.otherYears, []) WHERE year IS NOT NULL] AS years,
       m.imdbId AS imdb_id, m.nameKeys AS keys, coalesce(m.directorNames, []) AS directors, m.minutes AS minutes,
       coalesce(m.fame, 0.0) AS fame
