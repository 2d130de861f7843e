// Every film that a user has seen, or has seen since a day. A rating of 0 is none.
// As one row of plain lists, since the driver spends longer on each row than the database does.
:param viewer => 'default';
:param with_days => true;
:param since => null;
MATCH (:MovieAgentViewer {id: $viewer})-[:GAVE]->(r:MovieAgentRating)
WHERE r.seen AND r.movieId IS NOT NULL AND ($since IS NULL OR r.seenOn >= $since)
RETURN collect([r.movieId, coalesce(r.rating, 0), CASE WHEN $with_days THEN r.seenDays END]) AS films
