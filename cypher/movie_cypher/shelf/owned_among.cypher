// Those of these films that are in the library.
:param ids => ['1387'];
UNWIND $ids AS id
MATCH (m:Movie {id: id}) WHERE m.owned
RETURN m {.id, title: m.shownTitle, year: m.releaseYear} AS film
