// The IMDb ids of the catalogue's films, the best known first. Films that only a user's library has are private.
MATCH (m:Movie) WHERE m.imdbId IS NOT NULL AND m.shownTitle IS NOT NULL AND NOT m.id STARTS WITH 'library:'
WITH m.imdbId AS id, max(m.fame) AS fame
RETURN id ORDER BY fame DESC, id
