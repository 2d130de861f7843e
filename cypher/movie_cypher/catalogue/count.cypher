// How many films the database holds, whoever loaded them.
MATCH (m:Movie)
RETURN count(m) AS films
