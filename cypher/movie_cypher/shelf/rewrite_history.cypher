// Removes the writes of an undone change from a user's log, and corrects the later ones.
// writes
:param viewer => 'default';
:param gone => ['w1'];
:param writes => [{id: 'w2', record: '{}', size: 1, idle: false, summary: 'the change to Jaws (1975)'}];
MATCH (:MovieAgentViewer {id: $viewer})-[:MADE]->(write:MovieAgentChange)
FOREACH (new IN [new IN $writes WHERE new.id = write.id] | SET write += new)
WITH write WHERE write.id IN $gone
DETACH DELETE write
