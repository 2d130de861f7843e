// All that we hold on some films.
:param ids => ['1387'];
UNWIND $ids AS id
MATCH (m:Movie {id: id})
RETURN m {
  // include parts/film
  , .summary, link: m.summaryLink, .languages, .countries, writers: m.writerNames, composers: m.composerNames,
  characters: m.characterNames, character_actors: m.characterActors, full_cast: m.fullCast,
  note_age: m.noteAge, .cautions, note_pitch: m.pitch, note_by_owner: coalesce(m.noteByOwner, []),
  oscars: m.oscarDetails, oscars_won: m.oscarsWon, oscar_nominations: m.oscarNominations
} AS film
