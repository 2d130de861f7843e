// Every film that may be offered, the best known first.
MATCH (m:Movie) WHERE m.fame >= 0
WITH m ORDER BY m.fame DESC, m.id
RETURN collect(m.id) AS ids
