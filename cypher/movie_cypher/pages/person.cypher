// The films that a person directed and acted in, the best known first.
:param name => 'Steven Spielberg';
MATCH (p:Person {name: $name})
RETURN COLLECT { MATCH (p)-[:DIRECTED]->(m:Movie) RETURN m.id ORDER BY m.fame DESC, m.id } AS directed,
       COLLECT { MATCH (p)-[:ACTED_IN]->(m:Movie) RETURN m.id ORDER BY m.fame DESC, m.id } AS acted
