// What the ranking knows of the film `m`.
.id, title: m.shownTitle, year: m.releaseYear, genres: m.genreNames, directors: m.directorNames,
actors: m.actorNames[..8], series: m.seriesName, language: m.languages[0], .fame, .appeal, rating: m.imdbRating, .topics,
opening: left(m.summary, 140), has_other_title: m.otherTitles IS NOT NULL,
nominations: coalesce(size(m.oscarNominations), 0)
