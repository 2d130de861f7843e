// The films that are marked as owned. One that a library added has a digest of what was written.
MATCH (m:Movie {owned: true})
RETURN m.id AS id, m.libraryDigest AS digest
