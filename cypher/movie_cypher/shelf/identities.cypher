// The films that have one of these ids, or one of these IMDb ids.
:param ids => ['1387'];
:param imdb_ids => ['tt0073195'];
CALL () {
  MATCH (m:Movie) WHERE m.id IN $ids RETURN m
  UNION
  MATCH (m:Movie) WHERE m.imdbId IN $imdb_ids RETURN m
}
RETURN m.id AS id, m.shownTitle AS title, m.releaseYear AS year, m.imdbId AS imdb_id
