// Removes a library, which puts the films' marks out of date.
// writes
:param name => 'films';
MATCH (s:MovieAgent {id: 'state'})
SET s.libraryRevision = randomUUID()
WITH s
MATCH (l:MovieAgentLibrary {name: $name})
DELETE l
