// Puts a user's writes and deletions in order, and finds no row if the user, or the thread if given, was deleted.
// The uniqueness constraint locks the id until the transaction ends, although the node is gone at once.
// Locking the Viewer itself would not do: it may be deleted while we wait, and waiting for it can deadlock.
// writes
:param viewer => 'default';
:param life => 'a random id';
:param thread => null;
CREATE (lock:MovieAgent {id: 'lock:' + $viewer}) DELETE lock
WITH 1 AS locked
MATCH (v:MovieAgentViewer {id: $viewer, life: $life})
WHERE $thread IS NULL OR EXISTS { (:MovieAgentThread {id: $thread}) }
RETURN true AS alive
