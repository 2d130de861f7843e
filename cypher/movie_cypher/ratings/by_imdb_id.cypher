// The films that have these IMDb ids.
:param ids => ['tt0073195'];
MATCH (m:Movie) WHERE m.imdbId IN $ids
RETURN m.imdbId AS imdb_id, m.id AS id
