// Removes a batch of the people that a library added, whose films are all gone.
// writes
MATCH (p:Person {fromLibrary: true}) WHERE NOT (p)--()
WITH p LIMIT 10000
DELETE p
RETURN count(*) AS removed
