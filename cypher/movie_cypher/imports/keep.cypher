// Begins an import's report, and drops the user's oldest beyond a number.
// writes
:param viewer => 'default';
:param id => 'a1';
:param header => '{}';
:param created => 1717200000.0;
:param most => 100;
MATCH (v:Viewer {id: $viewer})
MERGE (v)-[:IMPORTED]->(i:Import {id: $id})
SET i.header = $header, i.created = $created, i.undone = false
WITH v
MATCH (v)-[:IMPORTED]->(old:Import)
WITH old ORDER BY old.created DESC SKIP $most
OPTIONAL MATCH (old)-[:HAS]->(page)
DETACH DELETE page, old
