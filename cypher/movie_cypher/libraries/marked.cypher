// Records the revision that the marks follow, or null while they are being written. Returns the latest revision.
// writes
:param revision => null;
MATCH (s:MovieAgent {id: 'state'})
SET s.libraryMarked = $revision, s.has_library = EXISTS { MATCH (l:MovieAgentLibrary) WHERE l.name >= '' }
RETURN s.libraryRevision AS revision
