// The constraints and indexes of users and their threads, which every domain needs.
// writes
CREATE CONSTRAINT movie_agent_state IF NOT EXISTS FOR (s:MovieAgent) REQUIRE s.id IS UNIQUE;
CREATE CONSTRAINT movie_agent_viewer_id IF NOT EXISTS FOR (v:MovieAgentViewer) REQUIRE v.id IS UNIQUE;
CREATE CONSTRAINT movie_agent_thread_id IF NOT EXISTS FOR (t:MovieAgentThread) REQUIRE t.id IS UNIQUE;
CREATE CONSTRAINT movie_agent_turn_id IF NOT EXISTS FOR (t:MovieAgentTurn) REQUIRE t.id IS UNIQUE;
CREATE CONSTRAINT movie_agent_prefix_id IF NOT EXISTS FOR (p:MovieAgentPrefix) REQUIRE p.id IS UNIQUE;
CREATE INDEX movie_agent_thread_history IF NOT EXISTS FOR (t:MovieAgentThread) ON (t.history);
CREATE INDEX movie_agent_thread_updated IF NOT EXISTS FOR (t:MovieAgentThread) ON (t.updated);
