// A user's imports, or one of them, the latest first, with the counts of each page.
:param viewer => 'default';
:param id => null;
MATCH (v:MovieAgentViewer {id: $viewer})-[:IMPORTED]->(i:MovieAgentImport) USING INDEX v:MovieAgentViewer(id)
WHERE $id IS NULL OR i.id = $id
WITH i, properties(i) AS stored WHERE stored.header IS NOT NULL
RETURN stored.header AS header, stored.undone AS undone,
       [counts IN [(i)-[:HAS]->(page:MovieAgentImportPage) | page.counts] WHERE counts IS NOT NULL] AS counts
ORDER BY stored.created DESC
