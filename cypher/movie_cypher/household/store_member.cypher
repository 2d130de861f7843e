// Puts a user in a household, or with nulls takes them out of it.
// writes
:param viewer => 'default';
:param member => {household: 'h1', membership: 'm1', memberName: 'Ann'};
MATCH (v:MovieAgentViewer {id: $viewer})
SET v += $member
