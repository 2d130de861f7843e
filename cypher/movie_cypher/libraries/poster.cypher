// The library that has a film's poster, and where in it.
:param id => '1387';
MATCH (m:Movie {id: $id}) WHERE m.libraryPoster IS NOT NULL
RETURN m.libraryPoster AS poster
