// The catalogue's further indexes.
// writes
CREATE INDEX movie_agent_series IF NOT EXISTS FOR (m:Movie) ON (m.seriesKey);
