// Moves users' standing tastes, and drops the counts of their shelves, which are made again when needed.
// writes
// include parts/lock
MATCH (old:Viewer)
WHERE old.id IS :: STRING NOT NULL AND (old.shelfTally STARTS WITH '{'
  OR all(taste IN ['neverGenres', 'neverPeople', 'alwaysGenres', 'onlyOwned'] WHERE taste IN keys(old)))
// include parts/viewer
SET viewer += old {.neverGenres, .neverPeople, .alwaysGenres, .onlyOwned}
REMOVE old.neverGenres, old.neverPeople, old.alwaysGenres, old.onlyOwned, old.shelfTally
RETURN count(*) AS changed
