// Removes a batch of films that a library added.
// writes
:param ids => ['library:salt-road-2001'];
UNWIND $ids AS id
MATCH (m:Movie {id: id}) WHERE m.libraryDigest IS NOT NULL
DETACH DELETE m
