// Replaces the notes of a batch of films, and the KIN relationships that we wrote from them. A null removes its property.
// writes
:param rows => [{id: '1387', note: {feel: ['tense'], noteAge: 13, kinIds: ['1214'], noteDigest: 'a1'}}];
UNWIND $rows AS row
MATCH (m:Movie {id: row.id})
CALL (m) {
  MATCH (m)-[r:KIN]->(other) WHERE r.place IS NOT NULL AND other.id IN m.kinIds
  DELETE r
}
SET m += row.note
WITH m, row.note.kinIds AS ids
UNWIND range(0, size(coalesce(ids, [])) - 1) AS place
MATCH (other:Movie {id: ids[place]})
CREATE (m)-[:KIN {place: place}]->(other)
