// Gives a batch of films Wikidata's facts, and notes the source. A length from IMDb, which gave the votes, stands.
// So does another source's choice among the languages that are spoken.
// writes
:param rows => [{id: 'tt0073195', facts: {minutes: 124, certificate: 'PG', languages: ['English']}, spoken: ['English']}];
UNWIND $rows AS row
MATCH (m:Movie {imdbId: row.id}) WHERE m.shownTitle IS NOT NULL AND NOT m.id STARTS WITH 'library:'
WITH m, row.facts AS facts, CASE WHEN m.votes IS NOT NULL AND m.libraryMinutes IS NULL THEN m.minutes END AS minutes,
     CASE WHEN 'languages' IN split(m.loaded, ' ') AND all(name IN m.languages WHERE name IN row.spoken)
          THEN m.languages END AS languages
SET m += facts
SET m.minutes = coalesce(minutes, m.minutes), m.languages = coalesce(languages, m.languages),
    m.seriesName = facts.seriesName,
    m.libraryMinutes = CASE WHEN facts.minutes IS NULL THEN m.libraryMinutes END,
    m.libraryCertificate = CASE WHEN facts.certificate IS NULL THEN m.libraryCertificate END
WITH count(m) AS films WHERE films > 0
MATCH (s:MovieAgent {id: 'state'}) WHERE NOT 'wikidata' IN coalesce(s.sources, [])
SET s.sources = coalesce(s.sources, []) + 'wikidata'
