// A user's entry for each of these ids, and the catalogue's film. Either may be null.
:param viewer => 'default';
:param ids => ['1387'];
UNWIND $ids AS id
OPTIONAL MATCH (r:MovieAgentRating {viewer: $viewer, movieId: id}) USING INDEX r:MovieAgentRating(viewer, movieId)
OPTIONAL MATCH (m:Movie {id: id})
RETURN id, properties(r) AS entry, m {.id, title: m.shownTitle, year: m.releaseYear} AS film
