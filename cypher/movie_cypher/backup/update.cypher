// Changes nodes that this transaction has read. A null removes its property.
// writes
:param nodes => [{element: '4:database:1', properties: {rating: 4.5}}];
UNWIND $nodes AS changed
MATCH (node) WHERE elementId(node) = changed.element
SET node += changed.properties
