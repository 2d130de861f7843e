// The films that Wikidata puts in a series.
:param key => 'jamesbond';
MATCH (m:Movie {seriesKey: $key})
RETURN m.id AS id
