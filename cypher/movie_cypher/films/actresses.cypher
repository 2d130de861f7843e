// Of those among these people who were nominated for acting, who is an actress. Nothing else in the graph tells.
:param names => ['Kate Winslet'];
UNWIND $names AS name
MATCH (:Person {name: name})-[:ACTED_IN]->(m:Movie)
UNWIND [detail IN m.oscarDetails | split(detail, '|')] AS parts
WITH name, parts WHERE parts[2] = name AND parts[1] =~ '.*(Actor|Actress).*'
RETURN DISTINCT name, parts[1] CONTAINS 'Actress' AS is_an_actress
