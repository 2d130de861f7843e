// Makes shelf entries of a batch of the ratings of schemas 1 and 2, each of which was a film that the user had seen.
// writes
MATCH (:MovieAgentViewer)-[:GAVE]->(r:MovieAgentRating) WHERE r.seen IS NULL
WITH r LIMIT 5000
SET r.seen = true, r.unwanted = false, r.lists = [], r.listKeys = []
RETURN count(r) AS changed
