// What a follow-up in this thread may refer to.
:param viewer => 'default';
:param thread => 't1';
MATCH (t:MovieAgentThread {id: $thread, viewer: $viewer})
RETURN t.id AS thread, t.focus AS focus
