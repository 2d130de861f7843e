// The catalogue's constraints and indexes. The names are our own, so an adopted database keeps those that it has.
// writes
CREATE CONSTRAINT movie_agent_movie IF NOT EXISTS FOR (m:Movie) REQUIRE m.id IS UNIQUE;
CREATE CONSTRAINT movie_agent_person IF NOT EXISTS FOR (p:Person) REQUIRE p.name IS UNIQUE;
CREATE CONSTRAINT movie_agent_genre IF NOT EXISTS FOR (g:Genre) REQUIRE g.name IS UNIQUE;
CREATE CONSTRAINT movie_agent_rater IF NOT EXISTS FOR (u:User) REQUIRE u.id IS UNIQUE;
CREATE INDEX movie_agent_imdb IF NOT EXISTS FOR (m:Movie) ON (m.imdbId);
CREATE INDEX movie_agent_year IF NOT EXISTS FOR (m:Movie) ON (m.releaseYear);
CREATE INDEX movie_agent_fame IF NOT EXISTS FOR (m:Movie) ON (m.fame);
CREATE INDEX movie_agent_imdb_rating IF NOT EXISTS FOR (m:Movie) ON (m.imdbRating);
CREATE INDEX movie_agent_tally IF NOT EXISTS FOR (t:MovieAgentTally) ON (t.genre);
CREATE INDEX movie_agent_appeal IF NOT EXISTS FOR (m:Movie) ON (m.appeal);
// We normalise names ourselves, to one token each, so the analyzer only has to split at spaces.
CREATE FULLTEXT INDEX movie_agent_names IF NOT EXISTS FOR (n:Movie|Person) ON EACH [n.nameKeys]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'whitespace', `fulltext.eventually_consistent`: true}};
CREATE FULLTEXT INDEX movie_agent_plots IF NOT EXISTS FOR (m:Movie) ON EACH [m.summary, m.topics]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'english', `fulltext.eventually_consistent`: true}};
