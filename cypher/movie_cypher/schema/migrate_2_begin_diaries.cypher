// Makes the one date of a batch of schema 3's entries their first viewing.
// writes
MATCH (r:MovieAgentRating) WHERE r.seenOn IS NOT NULL AND r.seenDays IS NULL
WITH r LIMIT 5000
SET r.seenDays = [r.seenOn]
RETURN count(r) AS changed
