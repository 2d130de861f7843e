// Whether the film `m` passes `condition`, which is {test, of, value, wanted, if_unknown}: see movie_tools/predicates.py.
coalesce(condition.wanted = CASE condition.test
  WHEN 'has one of' THEN any(each IN m[condition.of] WHERE each IN condition.value)
  WHEN 'has all of' THEN all(each IN condition.value WHERE each IN m[condition.of])
  WHEN 'between' THEN condition.value[0] <= m[condition.of] <= condition.value[1]
  WHEN 'is one of' THEN m[condition.of] IN condition.value
  WHEN 'has one like' THEN any(each IN m[condition.of] WHERE each =~ condition.value)
  WHEN 'is spoken in' THEN coalesce(
    any(each IN m.languages WHERE each =~ condition.value.pattern),
    any(each IN m.countries WHERE each IN condition.value.countries) AND none(each IN m.countries WHERE each IN condition.value.unless))
  WHEN 'is made in' THEN any(each IN m.countries WHERE each =~ condition.value.pattern)
    AND NOT (any(each IN m.countries WHERE each IN condition.value.unless) AND coalesce(m.languages = ['English'], false))
  WHEN 'is in colour' THEN coalesce(NOT m.blackAndWhite, m.releaseYear >= condition.value)
  WHEN 'credits one of' THEN any(name IN m.directorNames + m.actorNames WHERE name IN condition.value)
  WHEN 'is described as' THEN
    any(each IN coalesce(m.feel + m.about + [m.pitch], m.kinds, [m.topics]) + [left(m.summary, 300)]
        WHERE coalesce(each =~ condition.value, false))
  WHEN 'suits' THEN (m.certificate IS NOT NULL OR m.noteAge IS NOT NULL)
    AND coalesce(m.certificate IN condition.value.certificates, true) AND coalesce(m.noteAge <= condition.value.age, true)
  // The rest ask the viewer's shelf about this one film, so they cost the same however large the shelf is.
  ELSE EXISTS {
    MATCH (entry:MovieAgentRating {viewer: condition.value.viewer, movieId: m.id})
    USING INDEX SEEK entry:MovieAgentRating(viewer, movieId)
    WHERE CASE condition.test
      WHEN 'listed' THEN condition.value.list IN entry.listKeys
      WHEN 'seen' THEN entry.seen OR entry.rating IS NOT NULL
    END
  }
END, condition.if_unknown)
