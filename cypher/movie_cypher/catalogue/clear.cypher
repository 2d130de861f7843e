// Removes a batch of the catalogue's nodes. Viewers, their ratings and their threads have other labels.
// writes
CALL () {
  MATCH (n:User) RETURN n LIMIT 100
  UNION ALL
  MATCH (n:Person) RETURN n LIMIT 4000
  UNION ALL
  MATCH (n:Movie) RETURN n LIMIT 1000
  UNION ALL
  MATCH (n:Genre) WHERE NOT (n)--() RETURN n
}
DETACH DELETE n
RETURN count(*) AS removed
