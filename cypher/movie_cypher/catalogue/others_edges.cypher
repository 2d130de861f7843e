// The relationships of these films that we did not write, counted by type.
:param ids => ['1387'];
UNWIND $ids AS id
MATCH (m:Movie {id: id})-[r]-(other)
WHERE NOT coalesce(CASE type(r)
  WHEN 'ACTED_IN' THEN other.name IN m.actorNames
  WHEN 'DIRECTED' THEN other.name IN m.directorNames
  WHEN 'IN_GENRE' THEN other.name IN m.genreNames
  WHEN 'RATED' THEN other.digest IS NOT NULL
  WHEN 'KIN' THEN r.place IS NOT NULL AND endNode(r).id IN startNode(r).kinIds
END, false)
RETURN type(r) AS type, count(DISTINCT r) AS edges ORDER BY type
