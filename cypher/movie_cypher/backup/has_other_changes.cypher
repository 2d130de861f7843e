// Whether a user's undo log has a step that is not among these.
:param viewer => 'default';
:param ids => ['c1'];
RETURN EXISTS { (:MovieAgentViewer {id: $viewer})-[:MADE]->(c:MovieAgentChange) WHERE NOT c.id IN $ids } AS found
