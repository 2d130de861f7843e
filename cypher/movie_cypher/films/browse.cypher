// A broad search, with no person and at most one genre, in a time that does not grow with the catalogue: the total
// comes from the tallies, and the page from walking an index in order. Few matches would make that walk long, so
// with fewer than `many` it returns no films.
:param q => {genre: 'Comedy', year_from: 1990, year_to: null, min_rating: null, order: 'popular', skip: 0, limit: 10,
  many: 1, left_out: ['1'], on_the_page: [],
  conditions: [{test: 'has one of', of: 'genreNames', value: ['Comedy'], wanted: true, if_unknown: false}]};
CALL () {
  MATCH (t:MovieAgentTally {genre: $q.genre})
  WHERE ($q.year_from IS NULL OR t.year >= $q.year_from) AND ($q.year_to IS NULL OR t.year <= $q.year_to)
  WITH t.films AS films, t.ratings AS ratings, t.counts AS counts, $q.min_rating AS least
  RETURN sum(CASE WHEN least IS NULL THEN films ELSE
    reduce(n = 0, i IN range(0, size(ratings) - 1) | n + CASE WHEN ratings[i] >= least THEN counts[i] ELSE 0 END)
  END) AS tallied
}
WITH tallied - COUNT {
  UNWIND $q.left_out AS id
  MATCH (m:Movie {id: id})
  WHERE all(condition IN $q.conditions WHERE
    // include parts/meets
  )
} AS total
CALL (total) {
  WITH CASE WHEN total >= $q.many OR $q.many = 0 THEN $q.order END AS sort, coalesce($q.min_rating, 0) AS least,
       coalesce($q.year_from, 0) AS first, coalesce($q.year_to, 9999) AS last
  // An index can be read in order only by a MATCH that stands alone, so each has a subquery of its own.
  CALL (sort, least, first, last) {
    WITH * WHERE sort = 'popular'
    CALL () { MATCH (m:Movie) WHERE m.fame >= 0 RETURN m ORDER BY m.fame DESC, m.id }
    RETURN m
    UNION ALL
    WITH * WHERE sort = 'best'
    CALL (least) { MATCH (m:Movie) WHERE m.imdbRating >= least RETURN m ORDER BY m.imdbRating DESC, m.fame DESC, m.id }
    RETURN m
    UNION ALL
    WITH * WHERE sort = 'worst'
    CALL (least) { MATCH (m:Movie) WHERE m.imdbRating >= least RETURN m ORDER BY m.imdbRating, m.fame DESC, m.id }
    RETURN m
    UNION ALL
    WITH * WHERE sort = 'newest'
    CALL (last) {
      MATCH (m:Movie) WHERE m.releaseYear <= last
      RETURN m ORDER BY m.releaseYear DESC, coalesce(toString(m.released), '') DESC, m.fame DESC, m.id
    }
    RETURN m
    UNION ALL
    WITH * WHERE sort = 'oldest'
    CALL (first) {
      MATCH (m:Movie) WHERE m.releaseYear >= first
      RETURN m ORDER BY m.releaseYear, toString(m.released), m.fame DESC, m.id
    }
    RETURN m
  }
  WITH m
  WHERE all(condition IN $q.conditions + $q.on_the_page WHERE
    // include parts/meets
  )
  WITH m SKIP $q.skip LIMIT $q.limit
  RETURN collect(m {
    // include parts/film
  }) AS films
}
RETURN total, films
