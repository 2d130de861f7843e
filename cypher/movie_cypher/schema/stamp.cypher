// Records how far the schema is. A null removes its property.
// writes
:param state => {version: 4};
MERGE (s:MovieAgent {id: 'state'})
SET s += $state
