// The indexes from which the queries in films/ start.
// writes
CREATE INDEX movie_agent_oscar_year IF NOT EXISTS FOR (m:Movie) ON (m.oscarYear);
CREATE INDEX movie_agent_series IF NOT EXISTS FOR (m:Movie) ON (m.seriesName);
CREATE INDEX movie_agent_owned IF NOT EXISTS FOR (m:Movie) ON (m.owned);
