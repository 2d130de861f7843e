// Every user.
MATCH (v:MovieAgentViewer)
RETURN v.id AS id ORDER BY id
