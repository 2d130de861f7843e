// What the ranking knows of the film `m`. meets.cypher has the same guess at whether it is from abroad.
.id, title: m.shownTitle, year: m.releaseYear, genres: m.genreNames, directors: m.directorNames,
actors: m.actorNames[..8], series: m.seriesName, .fame, .appeal, rating: m.imdbRating, .topics,
opening: left(m.summary, 140), story_words: coalesce(m.storyWords, 0), nominations: coalesce(size(m.oscarNominations), 0),
is_from_abroad: coalesce(m.languages[0] <> 'English', m.summary IS NULL AND
  (m.otherTitles IS NOT NULL OR 'Best International Feature' IN coalesce(m.oscarNominations, [])))
