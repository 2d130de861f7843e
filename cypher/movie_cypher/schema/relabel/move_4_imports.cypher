// Moves a batch of import reports, with their pages.
// writes
// include parts/lock
MATCH (old:Viewer)-[edge:IMPORTED]->(i:Import)
WHERE i.header STARTS WITH '{' AND i.header CONTAINS i.id AND i.undone IS :: BOOLEAN NOT NULL
WITH old, edge, i LIMIT 500
// include parts/viewer
CREATE (viewer)-[:IMPORTED]->(i)
DELETE edge
SET i:MovieAgentImport REMOVE i:Import
FOREACH (page IN [(i)-[:HAS]->(page:ImportPage) WHERE page.rows STARTS WITH '[' | page] |
  SET page:MovieAgentImportPage REMOVE page:ImportPage)
RETURN count(*) AS changed
