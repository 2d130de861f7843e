// One page of a report's rows, or all.
:param viewer => 'default';
:param id => 'a1';
:param number => null;
MATCH (v:MovieAgentViewer {id: $viewer})-[:IMPORTED]->(:MovieAgentImport {id: $id})-[:HAS]->(page:MovieAgentImportPage)
USING INDEX v:MovieAgentViewer(id)
WHERE $number IS NULL OR page.number = $number
RETURN page.rows AS rows ORDER BY page.number
