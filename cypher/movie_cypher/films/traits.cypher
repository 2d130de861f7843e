// What the ranking keeps in memory of some films.
:param ids => ['1387'];
UNWIND $ids AS id
MATCH (m:Movie {id: id})
// As one row, since the driver spends longer on each row than the database does.
RETURN collect(m {
  .id, title: coalesce(m.shownTitle, ''), year: m.releaseYear, .fame, rating: m.imdbRating,
  genres: coalesce(m.genreNames, []), directors: coalesce(m.directorNames, []), actors: coalesce(m.actorNames[..6], []),
  series: m.seriesName, nominations: coalesce(size(m.oscarNominations), 0), language: m.languages[0],
  // Our summaries are of American films, so one with none, and with a second title, is most likely not in English.
  is_from_abroad: coalesce(m.languages[0] <> 'English', m.summary IS NULL AND m.otherTitles IS NOT NULL),
  origin: [name IN coalesce(m.languages[..1], []) + coalesce(m.countries[..2], [])
           WHERE NOT name IN ['English', 'United States']],
  topics: coalesce(split(m.topics, ', ')[..20], []), kinds: coalesce(m.kinds, []), cautions: coalesce(m.cautions, []),
  feel: coalesce(m.feel, []), about: coalesce(m.about, []), pitch: [text IN [m.pitch] WHERE text IS NOT NULL],
  kin: COLLECT { MATCH (m)-[named:KIN]->(kin:Movie) RETURN kin.id ORDER BY named.place },
  story_words: coalesce(m.storyWords, 0), vectors: m.packedVectors
}) AS films
