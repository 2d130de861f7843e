// Counts a whole shelf, for a user whose counts are not stored: one who is new, migrated or restored.
:param viewer => 'default';
MATCH (:MovieAgentViewer {id: $viewer})-[:GAVE]->(r:MovieAgentRating)
RETURN r.rating IS NOT NULL AS rated, r.seen AS seen, r.unwanted AS unwanted, coalesce(r.lists, []) AS lists,
       count(*) AS films
