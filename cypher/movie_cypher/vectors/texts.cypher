// What the vectors of some films are made from, and the digest of the texts that each has now.
:param ids => ['1387'];
UNWIND $ids AS id
MATCH (m:Movie {id: id})
RETURN id, CASE WHEN m.packedVectors IS NOT NULL THEN m.vectorDigest END AS digest, m.shownTitle AS title,
       coalesce(m.genreNames, []) AS genres, m.topics AS topics, m.summary AS summary, left(m.plot, 800) AS plot,
       coalesce(m.kinds, []) AS kinds,
       coalesce(m.directorNames, []) + coalesce(m.actorNames, []) AS people,
       coalesce(m.feel, []) AS feel, coalesce(m.about, []) AS about, m.pitch AS pitch
