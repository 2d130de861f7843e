// Waits until the full-text indexes, which are written in the background, hold all that was loaded.
// writes
CALL db.index.fulltext.awaitEventuallyConsistentIndexRefresh()
