// What every list shows of the film `m`.
.id, title: m.shownTitle, year: m.releaseYear, genres: m.genreNames, rating: m.imdbRating,
actors: m.actorNames, directors: m.directorNames, .minutes, .certificate, .owned, library_link: m.libraryLink,
has_poster: m.posterUrl IS NOT NULL OR coalesce(m.owned, false)
