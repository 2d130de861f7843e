// What hangs under a user: all of it, or the branches with these keys. See `Node.key`.
// A node is not the user's `own` if it is the catalogue's, or if anything else leads to it. The walk ends there.
:param viewer => 'default';
:param keys => null;
MATCH (v:MovieAgentViewer {id: $viewer})-[first]->(top)
WHERE $keys IS NULL OR coalesce(top.id, top.movieId, '') IN $keys
CALL (first, top) {
  RETURN first AS edge, top AS node
  UNION ALL
  MATCH (top)
        ((above WHERE above:!(Movie|Person|Genre|User|MovieAgentViewer) AND COUNT { (above)<--() } = 1)-[edges]->())+
        (node)
  RETURN last(edges) AS edge, node
}
WITH edge, node, node:!(Movie|Person|Genre|User|MovieAgentViewer) AND COUNT { (node)<--() } = 1 AS own
RETURN elementId(startNode(edge)) AS parent, elementId(node) AS element, own, type(edge) AS edge,
       properties(edge) AS edge_properties, labels(node) AS labels, CASE WHEN own THEN properties(node) END AS properties
