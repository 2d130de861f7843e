// Notes that an import was undone, so that its rows no longer wait.
// writes
:param viewer => 'default';
:param id => 'a1';
MATCH (v:Viewer {id: $viewer})-[:IMPORTED]->(i:Import {id: $id}) USING INDEX v:Viewer(id)
SET i.undone = true
