// A user's imports, or one of them, the latest first, with the counts of each page.
:param viewer => 'default';
:param id => null;
MATCH (v:Viewer {id: $viewer})-[:IMPORTED]->(i:Import) USING INDEX v:Viewer(id)
WHERE $id IS NULL OR i.id = $id
WITH i, properties(i) AS stored WHERE stored.header IS NOT NULL
RETURN stored.header AS header, stored.undone AS undone,
       [counts IN [(i)-[:HAS]->(page) | page.counts] WHERE counts IS NOT NULL] AS counts
ORDER BY stored.created DESC
