// Stores a batch of vectors. The procedure keeps 32-bit floats, where SET would keep 64.
// writes
:param rows => [{id: '1387', digest: 'a1', story_words: 40, vector: [0.6, 0.8]}];
UNWIND $rows AS row
MATCH (m:Movie {id: row.id})
SET m.vectorDigest = row.digest, m.storyWords = row.story_words
WITH m, row
CALL db.create.setNodeVectorProperty(m, 'vector', row.vector)
