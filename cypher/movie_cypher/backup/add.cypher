// Hangs new nodes of one kind under their parents.
// Before Neo4j 5.26 a type or label cannot be a parameter, so the caller writes its own in place of these two.
// writes
:param nodes => [{number: 0, parent: '4:database:1', edge_properties: {}, properties: {id: 't1'}}];
UNWIND $nodes AS new
MATCH (parent) WHERE elementId(parent) = new.parent
CREATE (parent)-[edge:EDGE_TYPE]->(node:NodeLabels)
SET edge = new.edge_properties, node = new.properties
RETURN new.number AS number, elementId(node) AS element
