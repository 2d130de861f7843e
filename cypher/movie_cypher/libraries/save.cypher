// Keeps what a sync read, as compressed JSON. If that is new, the films' marks are out of date.
// writes
:param name => 'films';
:param snapshot => '';
MERGE (l:MovieAgentLibrary {name: $name})
SET l.synced = timestamp() / 1000, l.error = null
WITH l WHERE l.snapshot IS NULL OR l.snapshot <> $snapshot
MATCH (s:MovieAgent {id: 'state'})
SET l.snapshot = $snapshot, s.libraryRevision = randomUUID()
