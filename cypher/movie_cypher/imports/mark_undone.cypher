// Notes that an import was undone, so that its rows no longer wait.
// writes
:param viewer => 'default';
:param id => 'a1';
MATCH (v:MovieAgentViewer {id: $viewer})-[:IMPORTED]->(i:MovieAgentImport {id: $id}) USING INDEX v:MovieAgentViewer(id)
SET i.undone = true
