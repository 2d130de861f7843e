// For --replace: removes a batch of another program's catalogue. Our users' data has other labels.
// writes
CALL () {
  MATCH (n:User) RETURN n LIMIT 100
  UNION ALL
  MATCH (n:Person) RETURN n LIMIT 4000
  UNION ALL
  MATCH (n:Movie) RETURN n LIMIT 1000
  UNION ALL
  MATCH (n:Genre) RETURN n LIMIT 2
}
DETACH DELETE n
RETURN count(*) AS removed
