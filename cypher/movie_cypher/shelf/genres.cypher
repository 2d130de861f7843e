// The genres of those of these films that the catalogue has.
:param ids => ['1387'];
UNWIND $ids AS id
MATCH (m:Movie {id: id})
RETURN id, m.genreNames AS genres
