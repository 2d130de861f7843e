// The indexes of imports and libraries.
// writes
CREATE INDEX movie_agent_open_pages IF NOT EXISTS FOR (p:MovieAgentImportPage) ON (p.open);
CREATE CONSTRAINT movie_agent_library IF NOT EXISTS FOR (l:MovieAgentLibrary) REQUIRE l.name IS UNIQUE;
CREATE INDEX movie_agent_library_people IF NOT EXISTS FOR (p:Person) ON (p.fromLibrary);
