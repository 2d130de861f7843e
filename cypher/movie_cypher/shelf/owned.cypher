// A page of the films in the library, the best known first, and how many there are.
:param skip => 0;
:param limit => 20;
MATCH (m:Movie {owned: true})
WITH m ORDER BY m.fame DESC, m.id
WITH collect(m) AS owned
RETURN size(owned) AS total,
       [m IN owned[$skip..$skip + $limit] | m {.id, title: m.shownTitle, year: m.releaseYear}] AS films
