// The indexes of the films' vectors and of their whole plots.
// writes
CREATE VECTOR INDEX movie_agent_vectors IF NOT EXISTS FOR (m:Movie) ON (m.vector)
OPTIONS {indexConfig: {`vector.dimensions`: 384, `vector.similarity_function`: 'cosine'}};
CREATE FULLTEXT INDEX movie_agent_whole_plots IF NOT EXISTS FOR (m:Movie) ON EACH [m.plot]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'english', `fulltext.eventually_consistent`: true}};
