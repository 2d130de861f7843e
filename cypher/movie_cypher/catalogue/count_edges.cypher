// How many relationships catalogue/clear.cypher would remove.
MATCH (n:Movie|Person|User|Genre)-[r]-()
RETURN count(DISTINCT r) AS edges
