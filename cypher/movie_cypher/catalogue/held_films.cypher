// Every film but those that only a user's library has, and what we last wrote to it.
MATCH (m:Movie) WHERE NOT coalesce(m.id STARTS WITH 'library:', false)
RETURN m.id AS id, m.shownTitle IS NOT NULL AS ours, m.shownTitle AS title, m.imdbId AS imdb_id,
       m.digest AS digest, m.loaded AS loaded
