// Whether the film `m` meets `condition`, which is {on, value, wanted}: null where we lack the fact.
// A value is a list of alternatives, the two ends of a span, or a regular expression.
condition.wanted = CASE condition.on
  WHEN 'genre' THEN any(name IN m.genreNames WHERE name IN condition.value)
  WHEN 'year' THEN condition.value[0] <= m.releaseYear <= condition.value[1]
  WHEN 'rating' THEN coalesce(m.imdbRating >= condition.value, false)
  WHEN 'minutes' THEN condition.value[0] <= m.minutes <= condition.value[1]
  WHEN 'id' THEN m.id IN condition.value
  WHEN 'fame' THEN m.fame >= condition.value
  WHEN 'language' THEN any(name IN m.languages WHERE name =~ condition.value)
  // Our summaries are of American films, so one with none, and with a second title, is most likely not in English.
  WHEN 'from abroad' THEN coalesce(m.languages[0] <> 'English', m.summary IS NULL AND
    (m.otherTitles IS NOT NULL OR 'Best International Feature' IN coalesce(m.oscarNominations, [])))
  WHEN 'country' THEN any(name IN m.countries WHERE name =~ condition.value)
  WHEN 'certificate' THEN m.certificate IN condition.value
  WHEN 'age' THEN coalesce(m.certificate IN condition.value,
                           'Children' IN m.genreNames AND NOT 'Horror' IN m.genreNames)
  WHEN 'writer' THEN any(name IN m.writerNames WHERE name IN condition.value)
  WHEN 'composer' THEN any(name IN m.composerNames WHERE name IN condition.value)
  WHEN 'character' THEN any(name IN m.characterNames WHERE name =~ condition.value)
  WHEN 'actor' THEN any(name IN m.actorNames WHERE name IN condition.value)
  WHEN 'director' THEN any(name IN m.directorNames WHERE name IN condition.value)
  WHEN 'person' THEN any(name IN m.directorNames + m.actorNames WHERE name IN condition.value)
  WHEN 'won' THEN any(name IN coalesce(m.oscarsWon, []) WHERE name =~ condition.value)
  WHEN 'nominated' THEN any(name IN coalesce(m.oscarNominations, []) WHERE name =~ condition.value)
  WHEN 'oscar year' THEN coalesce(condition.value[0] <= m.oscarYear <= condition.value[1], false)
  WHEN 'owned' THEN coalesce(m.owned, false)
  // The rest ask the viewer's shelf about this one film, so they cost the same however large the shelf is.
  ELSE EXISTS {
    MATCH (entry:MovieAgentRating {viewer: condition.value.viewer, movieId: m.id})
    USING INDEX SEEK entry:MovieAgentRating(viewer, movieId)
    WHERE CASE condition.on
      WHEN 'list' THEN condition.value.list IN entry.listKeys
      WHEN 'seen' THEN entry.seen OR entry.rating IS NOT NULL
      WHEN 'seen or unwanted' THEN entry.seen OR entry.rating IS NOT NULL OR entry.unwanted
    END
  }
END
