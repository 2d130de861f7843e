// The same, for a client that sends back the conversation in place of a thread's id.
:param viewer => 'default';
:param history => 'digest';
MATCH (t:MovieAgentThread {history: $history, viewer: $viewer})
RETURN t.id AS thread, t.focus AS focus
ORDER BY t.updated DESC LIMIT 1
