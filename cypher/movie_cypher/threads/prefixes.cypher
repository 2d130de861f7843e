// Stored prefixes.
:param ids => ['digest'];
MATCH (p:MovieAgentPrefix) WHERE p.id IN $ids
RETURN p.id AS id, p.messages AS messages
