// How many films of a genre and some years lack one of some facts, from the tallies.
:param q => {genre: 'Comedy', year_from: 1990, year_to: null, facts: ['minutes']};
MATCH (t:MovieAgentTally {genre: $q.genre})
WHERE ($q.year_from IS NULL OR t.year >= $q.year_from) AND ($q.year_to IS NULL OR t.year <= $q.year_to)
  AND any(fact IN t.lacks WHERE fact IN $q.facts)
RETURN sum(t.films) AS films
