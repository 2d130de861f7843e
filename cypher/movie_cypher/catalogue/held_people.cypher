// The people that we loaded.
MATCH (p:Person) WHERE p.nameKeys IS NOT NULL
RETURN p.name AS name, p.digest AS digest
