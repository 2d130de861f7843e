// A shortest chain of at most six films between two different people, or else all the films that they share.
:param first => 'Tom Hanks';
:param second => 'Kevin Bacon';
MATCH (a:Person {name: $first}), (b:Person {name: $second})
MATCH path = shortestPath((a)-[:ACTED_IN|DIRECTED*..12]-(b))
WITH path, COLLECT {
  MATCH (a)-[:ACTED_IN|DIRECTED]->(m:Movie)<-[:ACTED_IN|DIRECTED]-(b)
  RETURN DISTINCT m ORDER BY m.fame DESC, m.id
} AS shared
RETURN [p IN nodes(path) WHERE p:Person | p.name] AS people,
       [m IN CASE shared WHEN [] THEN nodes(path) ELSE shared END WHERE m:Movie | m {
         // include parts/film
       }] AS films
