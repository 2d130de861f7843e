// Stores a batch of vectors: all of a film's as bytes, which the ranking reads, and its story's for the vector index.
// writes
:param rows => [{id: '1387', digest: 'a1', story_words: 40, packed: null, vector: [0.6, 0.8]}];
UNWIND $rows AS row
MATCH (m:Movie {id: row.id})
SET m.vectorDigest = row.digest, m.storyWords = row.story_words, m.packedVectors = row.packed
WITH m, row
// The procedure keeps 32-bit floats, where SET would keep 64.
CALL db.create.setNodeVectorProperty(m, 'vector', row.vector)
