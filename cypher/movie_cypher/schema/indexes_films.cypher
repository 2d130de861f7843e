// The indexes from which the queries in films/ start.
// writes
CREATE INDEX movie_agent_oscar_year IF NOT EXISTS FOR (m:Movie) ON (m.oscarYear);
CREATE INDEX movie_agent_series IF NOT EXISTS FOR (m:Movie) ON (m.seriesName);
CREATE INDEX movie_agent_owned IF NOT EXISTS FOR (m:Movie) ON (m.owned);
CREATE INDEX movie_agent_minutes IF NOT EXISTS FOR (m:Movie) ON (m.minutes);
CREATE CONSTRAINT movie_agent_theme IF NOT EXISTS FOR (t:MovieAgentTheme) REQUIRE t.wordings IS UNIQUE;
CREATE FULLTEXT INDEX movie_agent_facts IF NOT EXISTS FOR (m:Movie)
ON EACH [m.writerNames, m.composerNames, m.characterNames, m.languages, m.countries]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'standard-no-stop-words', `fulltext.eventually_consistent`: true}};
