// A page of a shelf is read from an index, the latest first. An entry that lacks a property is not in its index.
// writes
CREATE CONSTRAINT movie_agent_entry IF NOT EXISTS FOR (r:MovieAgentRating) REQUIRE (r.viewer, r.movieId) IS UNIQUE;
CREATE INDEX movie_agent_entries IF NOT EXISTS FOR (r:MovieAgentRating) ON (r.viewer, r.timestamp);
CREATE INDEX movie_agent_entries_rated IF NOT EXISTS FOR (r:MovieAgentRating) ON (r.viewer, r.timestamp, r.rating);
CREATE INDEX movie_agent_entries_seen IF NOT EXISTS FOR (r:MovieAgentRating) ON (r.viewer, r.seen, r.timestamp);
CREATE INDEX movie_agent_entries_unwanted IF NOT EXISTS FOR (r:MovieAgentRating) ON (r.viewer, r.unwanted, r.timestamp);
CREATE INDEX movie_agent_entries_listed IF NOT EXISTS FOR (r:MovieAgentRating) ON (r.viewer, r.listedAt);
CREATE INDEX movie_agent_entries_dated IF NOT EXISTS FOR (r:MovieAgentRating) ON (r.viewer, r.seenOn);
CREATE INDEX movie_agent_owned IF NOT EXISTS FOR (m:Movie) ON (m.owned);
