// Whether a user has anything to undo.
:param viewer => 'default';
RETURN EXISTS { (:MovieAgentViewer {id: $viewer})-[:MADE]->(:MovieAgentChange) } AS found
