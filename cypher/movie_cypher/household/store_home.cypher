// Stores the children that a user keeps and the lists that they share, as JSON.
// writes
:param viewer => 'default';
:param home => {children: null, shared: null};
MATCH (v:MovieAgentViewer {id: $viewer})
SET v += $home
