// The films of one page of recommendations, each with the example that led to it, if there is one.
:param films => [{id: '1387', because: '608'}];
UNWIND $films AS offered
MATCH (m:Movie {id: offered.id})
OPTIONAL MATCH (seed:Movie {id: offered.because})
RETURN m {
  // include parts/film
  , pitch_is_owners: 'pitch' IN m.noteByOwner
} AS film, m.pitch AS pitch, coalesce(m.feel, []) AS feel, coalesce(m.about, []) AS about,
CASE WHEN m.pitch IS NULL THEN coalesce(m.summary, '') ELSE '' END AS summary,
seed {
  .id, title: seed.shownTitle, year: seed.releaseYear, directors: coalesce(seed.directorNames, []),
  feel: coalesce(seed.feel, []), about: coalesce(seed.about, []), is_kin: EXISTS { (seed)-[:KIN]-(m) },
  is_co_rated: m.id IN coalesce(seed.alikeIds, []) AND COUNT { (seed)<-[:RATED]-() } >= 10
} AS because
