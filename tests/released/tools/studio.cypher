// The studios behind a film.
:param id => '1387';
MATCH (s:Studio)-[:PRODUCED]->(:Movie {id: $id})
RETURN s.name AS name
