// The films whose summaries best match some words. Each condition that a film misses multiplies its score by
// `lenience`: 0 makes the conditions strict.
:param q => {words: 'shark beach', verbatim: ['shark'], lenience: 0.0, actors: [], directors: [], genres: [], not_genres: [],
  year_from: 1970, year_to: 1979, min_rating: null, without: [], skip: 0, limit: 5};
CALL db.index.fulltext.queryNodes('movie_agent_plots', $q.words, {limit: 1500}) YIELD node AS m, score
WHERE NOT m.id IN $q.without AND none(name IN $q.not_genres WHERE name IN m.genreNames)
WITH m, score, size([met IN [
    $q.year_from IS NULL OR m.releaseYear >= $q.year_from,
    $q.year_to IS NULL OR m.releaseYear <= $q.year_to,
    $q.min_rating IS NULL OR m.imdbRating >= $q.min_rating,
    all(name IN $q.genres WHERE name IN m.genreNames),
    all(name IN $q.actors WHERE name IN m.actorNames),
    all(name IN $q.directors WHERE name IN m.directorNames)
  ] WHERE NOT coalesce(met, false)]) AS missed
// The index holds stems, in which boxing and the box office are one, so a word that stands as it was typed counts more.
WITH m, missed, score * (1 + 2 * size([word IN $q.verbatim WHERE toLower(m.summary) CONTAINS word])) AS score
// People half remember well-known films far more often than obscure ones.
WITH m, score * $q.lenience ^ missed * (1 + 0.15 * log(1 + m.fame)) AS score
WHERE score > 0
WITH m ORDER BY score DESC, m.id SKIP $q.skip LIMIT $q.limit
RETURN m {.id, title: m.shownTitle, year: m.releaseYear, genres: m.genreNames, rating: m.imdbRating,
          actors: m.actorNames, directors: m.directorNames, .summary, link: m.summaryLink} AS film
