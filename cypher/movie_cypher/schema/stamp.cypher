// Records the schema version.
// writes
:param version => 1;
MERGE (s:MovieAgent {id: 'state'})
SET s.version = $version
