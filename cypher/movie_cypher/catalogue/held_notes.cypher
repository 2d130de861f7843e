// The catalogue's films, the best known first, and the state of their notes. A film is taken if somebody else has
// given it a property that a note would replace.
MATCH (m:Movie) WHERE m.shownTitle IS NOT NULL AND NOT m.id STARTS WITH 'library:'
WITH m ORDER BY m.fame DESC, m.id
RETURN m.id AS id, m.shownTitle AS title, coalesce(m.otherTitles, []) AS titles, m.releaseYear AS year,
       coalesce(m.otherYears, []) AS years,
       CASE WHEN m.imdbId STARTS WITH 'tt' THEN m.imdbId END AS imdb_id, m.noteDigest AS digest,
       COUNT { (m)-[r:KIN]->(other) WHERE r.place IS NOT NULL AND other.id IN m.kinIds } AS kin,
       m.noteDigest IS NULL AND coalesce(m.feel, m.about, m.pitch, m.cautions) IS NOT NULL AS taken
