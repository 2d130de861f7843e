// Whether a user has anything to undo.
:param viewer => 'default';
RETURN EXISTS { (:Viewer {id: $viewer})-[:MADE]->() } AS found
