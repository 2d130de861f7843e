// How many nodes have each of the catalogue's labels, whoever made them.
// Films that only a user's library has are left out.
RETURN COUNT { (m:Movie) WHERE NOT coalesce(m.id STARTS WITH 'library:', false) } AS Movie,
       COUNT { (:Person) } AS Person, COUNT { (:User) } AS User, COUNT { (:Genre) } AS Genre
