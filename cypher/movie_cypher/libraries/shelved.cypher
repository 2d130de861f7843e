// The viewings of a library that have gone to a user's shelf.
:param name => 'films';
MATCH (l:MovieAgentLibrary {name: $name})
RETURN l.shelvedFor AS user, coalesce(l.shelved, []) AS viewings
