// A film's whole plot, which is too long to come with its other facts.
:param id => '1387';
MATCH (m:Movie {id: $id})
RETURN m.plot AS plot, coalesce(m.plotLink, m.summaryLink) AS link
