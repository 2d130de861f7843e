// Its raters.
MATCH (u:User)-[r:RATED]->(m:Movie) WHERE toFloat(r.rating) IS NOT NULL
RETURN toString(u.id) AS id, collect(m.id) AS films, collect(toFloat(r.rating)) AS ratings
