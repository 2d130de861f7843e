// The index of the films' vectors.
// writes
CREATE VECTOR INDEX movie_agent_vectors IF NOT EXISTS FOR (m:Movie) ON (m.vector)
OPTIONS {indexConfig: {`vector.dimensions`: 384, `vector.similarity_function`: 'cosine'}};
