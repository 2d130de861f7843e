// Gives ratings the ids of another catalogue. A rating stays where it is if its user has one at the new id.
// writes
:param moves => {`1387 Jaws 1975`: 'starter:jaws-1975'};
MATCH (r:Rating)
WITH r, $moves[r.movieId + ' ' + r.title + ' ' + coalesce(toString(r.year), 'None')] AS id
WHERE id IS NOT NULL AND NOT EXISTS { (:Rating {viewer: r.viewer, movieId: id}) }
WITH r, id ORDER BY r.timestamp DESC
WITH r.viewer AS viewer, id, collect(r)[0] AS latest
SET latest.movieId = id
