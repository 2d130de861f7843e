// What the vectors of some films are made from, and the digest of the text that each has now.
:param ids => ['1387'];
UNWIND $ids AS id
MATCH (m:Movie {id: id})
RETURN id, m.vectorDigest AS digest, m.shownTitle AS title, coalesce(m.genreNames, []) AS genres, m.topics AS topics,
       m.summary AS summary, coalesce(m.directorNames, []) + coalesce(m.actorNames, []) AS people
