// The time zone that a user has set, or null.
:param viewer => 'default';
OPTIONAL MATCH (v:MovieAgentViewer {id: $viewer})
RETURN properties(v).timeZone AS zone
