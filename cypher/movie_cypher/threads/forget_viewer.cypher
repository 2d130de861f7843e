// Removes a user, with their ratings and threads.
// writes
:param viewer => 'default';
MATCH (v:Viewer {id: $viewer})
SET v.seen = timestamp()
WITH v
MATCH (v)-[:GAVE|HAD|HAS*0..2]->(owned)
DETACH DELETE owned
