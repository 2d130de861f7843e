// The films of a database that another program filled.
MATCH (m:Movie) WHERE m.title IS NOT NULL
RETURN m.id AS id, m.title AS title, toString(m.released) AS released, toFloat(m.imdbRating) AS rating,
       [(p:Person)-[:ACTED_IN]->(m) WHERE p.name <> '' | p.name] AS actors,
       [(p:Person)-[:DIRECTED]->(m) WHERE p.name <> '' | p.name] AS directors,
       [(m)-[:IN_GENRE]->(g:Genre) | g.name] AS genres
