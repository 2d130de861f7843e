// The films that have these IMDb ids, and the IMDb ids of these films.
:param ids => ['tt0073195'];
:param films => ['1387'];
MATCH (m:Movie) WHERE m.imdbId IN $ids
RETURN m.imdbId AS imdb_id, m.id AS id
UNION
MATCH (m:Movie) WHERE m.id IN $films AND m.imdbId IS NOT NULL
RETURN m.imdbId AS imdb_id, m.id AS id
