// The years in which a user has a viewing, the latest first.
:param viewer => 'default';
MATCH (:MovieAgentViewer {id: $viewer})-[:GAVE]->(r:MovieAgentRating)
UNWIND r.seenDays AS day
RETURN DISTINCT left(day, 4) AS year ORDER BY year DESC
