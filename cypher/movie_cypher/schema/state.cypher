// The schema version, and what is known of the catalogue.
OPTIONAL MATCH (s:MovieAgent {id: 'state'})
RETURN properties(s) AS state
