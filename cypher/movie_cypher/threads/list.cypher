// A user's threads, the latest first.
:param viewer => 'default';
MATCH (:Viewer {id: $viewer})-[:HAD]->(t:Thread)
RETURN t.id AS thread_id, t.title AS title, t.turns AS turns, toString(datetime({epochMillis: t.updated})) AS updated
ORDER BY t.updated DESC
