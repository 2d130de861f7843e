// Stores the counts of a user's shelf, as JSON.
// writes
:param viewer => 'default';
:param tally => null;
MATCH (v:MovieAgentViewer {id: $viewer})
SET v.shelfTally = $tally
