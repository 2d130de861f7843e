// Gives shelf entries the ids and years of another catalogue. One stays where it is if its user has one at the new id.
// writes
:param moves => {`1387 Jaws 1975`: {id: 'starter:jaws-1975', year: 1975}};
MATCH (r:MovieAgentRating)
WITH r, $moves[r.movieId + ' ' + r.title + ' ' + coalesce(toString(r.year), 'None')] AS home
WHERE home IS NOT NULL
  AND (home.id = r.movieId OR NOT EXISTS { (:MovieAgentRating {viewer: r.viewer, movieId: home.id}) })
WITH r, home ORDER BY r.timestamp DESC
WITH r.viewer AS viewer, home, collect(r)[0] AS latest
SET latest.movieId = home.id, latest.year = home.year
