// The random id that tells a user from a deleted one of the same name.
:param viewer => 'default';
MATCH (v:MovieAgentViewer {id: $viewer})
RETURN v.life AS life
