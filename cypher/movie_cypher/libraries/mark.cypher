// Marks a batch of films as owned, and fills in facts that they lack. A film given by its id alone loses all that.
// A filled fact has a copy, which tells it from one that the catalogue has brought since.
// writes
:param films => [{id: '1387', owned: true, link: 'http://nas:8096/web/#/details?id=1', poster: ['films', 'Jaws.jpg'],
  minutes: 124, certificate: 'PG', summary: 'A shark.'}];
UNWIND $films AS film
MATCH (m:Movie {id: film.id})
WITH m, film,
     coalesce(m.minutes IS NULL OR m.minutes = m.libraryMinutes, false) AS fillsMinutes,
     coalesce(m.certificate IS NULL OR m.certificate = m.libraryCertificate, false) AS fillsCertificate,
     coalesce(m.summary IS NULL OR m.summary = m.librarySummary, false) AS fillsSummary
SET m += {
  owned: film.owned, libraryLink: film.link, libraryPoster: film.poster,
  minutes: CASE WHEN fillsMinutes THEN film.minutes ELSE m.minutes END,
  certificate: CASE WHEN fillsCertificate THEN film.certificate ELSE m.certificate END,
  summary: CASE WHEN fillsSummary THEN film.summary ELSE m.summary END,
  libraryMinutes: CASE WHEN fillsMinutes THEN film.minutes END,
  libraryCertificate: CASE WHEN fillsCertificate THEN film.certificate END,
  librarySummary: CASE WHEN fillsSummary THEN film.summary END
}
