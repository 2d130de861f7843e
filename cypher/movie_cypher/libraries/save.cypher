// Keeps what a sync read, as compressed JSON. If that is new, the films' marks are out of date.
// The sync is unfinished until the marks and the shelf have followed.
// writes
:param name => 'films';
:param snapshot => '';
MERGE (l:MovieAgentLibrary {name: $name})
SET l.unfinished = true, l.error = null
WITH l WHERE l.snapshot IS NULL OR l.snapshot <> $snapshot
MATCH (s:MovieAgent {id: 'state'})
SET l.snapshot = $snapshot, s.libraryRevision = randomUUID()
