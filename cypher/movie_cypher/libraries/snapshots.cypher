// What each library held at its last good sync.
MATCH (l:MovieAgentLibrary) WHERE l.name >= ''
WITH properties(l) AS library
RETURN library.name AS name, library.snapshot AS snapshot ORDER BY name
