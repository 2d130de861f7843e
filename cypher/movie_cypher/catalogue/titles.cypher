// Every film's titles and years.
MATCH (m:Movie) WHERE m.nameKeys IS NOT NULL
RETURN m.id AS id, m.imdbId AS imdb_id, m.nameKeys AS keys, m.releaseYear AS year,
       [coalesce(m.releaseYear, 0)] + coalesce(m.otherYears, []) AS years
