// Puts the saving and the removal of libraries in order.
// writes
MATCH (s:MovieAgent {id: 'state'})
SET s.asked = timestamp()
