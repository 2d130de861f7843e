// Records what is known of the catalogue. A null removes its property.
// writes
:param state => {loading: true};
MATCH (s:MovieAgent {id: 'state'})
SET s += $state
