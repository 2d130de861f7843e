// A user's standing tastes, and the counts of their shelf as JSON, if those have been stored.
:param viewer => 'default';
OPTIONAL MATCH (v:MovieAgentViewer {id: $viewer})
WITH coalesce(properties(v), {}) AS stored
RETURN stored.shelfTally AS tally,
       {never_genres: coalesce(stored.neverGenres, []), never_people: coalesce(stored.neverPeople, []),
        always_genres: coalesce(stored.alwaysGenres, []), only_owned: coalesce(stored.onlyOwned, false)} AS tastes
