// A shortest chain of at most six films between two different people.
:param first => 'Tom Hanks';
:param second => 'Kevin Bacon';
MATCH (a:Person {name: $first}), (b:Person {name: $second})
MATCH path = shortestPath((a)-[:ACTED_IN|DIRECTED*..12]-(b))
RETURN [p IN nodes(path) WHERE p:Person | p.name] AS people,
       [m IN nodes(path) WHERE m:Movie |
        m {.id, title: m.shownTitle, year: m.releaseYear, genres: m.genreNames, rating: m.imdbRating,
           actors: m.actorNames, directors: m.directorNames}] AS films
