// Every film of the catalogue: those with a note first, then the best known.
MATCH (m:Movie) WHERE m.fame >= 0
WITH m ORDER BY m.pitch IS NULL, m.fame DESC
RETURN collect(m.id) AS ids, count(m.packedVectors) AS with_vectors
