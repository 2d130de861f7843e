// What statistics keep in memory of some films.
:param ids => ['1387'];
UNWIND $ids AS id
MATCH (m:Movie {id: id})
RETURN collect(m {
  .id, year: m.releaseYear, crowd: m.imdbRating, .minutes, director: m.directorNames, actor: m.actorNames,
  genre: m.genreNames, country: m.countries, language: m.languages[..1], .feel
}) AS films
