// The films of one page of recommendations, each with the film that led to it, if there is one.
:param films => [{id: '1387', because: '608'}];
UNWIND $films AS offered
MATCH (m:Movie {id: offered.id})
OPTIONAL MATCH (seed:Movie {id: offered.because})
RETURN m {
  // include parts/film
} AS film, seed {.id, title: seed.shownTitle, year: seed.releaseYear} AS because,
coalesce(m.summary, '') AS summary,
coalesce(split(m.topics, ', '), []) AS tags, coalesce(m.oscarsWon, []) AS oscars_won,
coalesce(m.oscarNominations, []) AS nominations
