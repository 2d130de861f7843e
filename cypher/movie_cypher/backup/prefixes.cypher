// The fixed starts of prompts, which all users' transcripts share.
MATCH (p:MovieAgentPrefix)
RETURN p.id AS id, p.messages AS messages ORDER BY id
