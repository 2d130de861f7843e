// Begins an import's report, and drops the user's oldest beyond a number.
// writes
:param viewer => 'default';
:param id => 'a1';
:param header => '{}';
:param created => 1717200000.0;
:param most => 100;
MATCH (v:MovieAgentViewer {id: $viewer})
MERGE (v)-[:IMPORTED]->(i:MovieAgentImport {id: $id})
SET i.header = $header, i.created = $created, i.undone = false
WITH v
MATCH (v)-[:IMPORTED]->(old:MovieAgentImport)
WITH old ORDER BY old.created DESC SKIP $most
OPTIONAL MATCH (old)-[:HAS]->(page:MovieAgentImportPage)
DETACH DELETE page, old
