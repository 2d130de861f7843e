// Every film of the catalogue, the best known first.
MATCH (m:Movie) WHERE m.fame >= 0
WITH m ORDER BY m.fame DESC
RETURN collect(m.id) AS ids, count(m.vectorDigest) AS with_vectors
