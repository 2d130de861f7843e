// A user, and everyone else in their household.
:param viewer => 'default';
MATCH (me:MovieAgentViewer {id: $viewer})
UNWIND [me] + COLLECT { MATCH (other:MovieAgentViewer {household: me.household}) WHERE other <> me RETURN other } AS v
RETURN v {.id, .household, .membership, .memberName, .children, .shared} AS member
