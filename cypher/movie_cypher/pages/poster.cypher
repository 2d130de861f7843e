// The address of a film's picture on Wikimedia, if it has one.
:param id => '1387';
MATCH (m:Movie {id: $id})
RETURN m.posterUrl AS address
