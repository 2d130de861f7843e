// The raters that we loaded.
MATCH (u:User) WHERE u.digest IS NOT NULL
RETURN u.id AS id, u.digest AS digest
