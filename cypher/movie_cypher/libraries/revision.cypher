// The revision of the libraries, and the one that the films' marks follow. Both are null if there never was one.
OPTIONAL MATCH (s:MovieAgent {id: 'state'})
WITH properties(s) AS state
RETURN state.libraryRevision AS revision, state.libraryMarked AS marked
