// The films whose Oscar nominations mention a name, oldest first. Only films that were nominated are read.
:param name => 'Frances McDormand';
MATCH (m:Movie)
USING INDEX SEEK m:Movie(oscarYear)
WHERE m.oscarYear >= 0 AND any(detail IN m.oscarDetails WHERE detail CONTAINS $name)
WITH m ORDER BY m.oscarYear, m.id
RETURN m {
  // include parts/film
  , oscars: m.oscarDetails
} AS film
