// One page of a report's rows, or all.
:param viewer => 'default';
:param id => 'a1';
:param number => null;
MATCH (v:Viewer {id: $viewer})-[:IMPORTED]->(:Import {id: $id})-[:HAS]->(page) USING INDEX v:Viewer(id)
WHERE $number IS NULL OR page.number = $number
RETURN page.rows AS rows ORDER BY page.number
