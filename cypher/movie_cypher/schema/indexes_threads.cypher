// The constraints and indexes of users and their threads, which every domain needs.
// writes
CREATE CONSTRAINT movie_agent_viewer IF NOT EXISTS FOR (v:Viewer) REQUIRE v.id IS UNIQUE;
CREATE CONSTRAINT movie_agent_thread IF NOT EXISTS FOR (t:Thread) REQUIRE t.id IS UNIQUE;
CREATE CONSTRAINT movie_agent_turn IF NOT EXISTS FOR (t:Turn) REQUIRE t.id IS UNIQUE;
CREATE CONSTRAINT movie_agent_prefix IF NOT EXISTS FOR (p:Prefix) REQUIRE p.id IS UNIQUE;
CREATE INDEX movie_agent_history IF NOT EXISTS FOR (t:Thread) ON (t.history);
CREATE INDEX movie_agent_idle IF NOT EXISTS FOR (t:Thread) ON (t.updated);
