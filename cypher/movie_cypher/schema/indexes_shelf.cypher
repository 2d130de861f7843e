// A page of a shelf is read from an index, the latest first. An entry that lacks a property is not in its index.
// writes
CREATE INDEX movie_agent_shelf IF NOT EXISTS FOR (r:Rating) ON (r.viewer, r.timestamp);
CREATE INDEX movie_agent_shelf_rated IF NOT EXISTS FOR (r:Rating) ON (r.viewer, r.timestamp, r.rating);
CREATE INDEX movie_agent_shelf_seen IF NOT EXISTS FOR (r:Rating) ON (r.viewer, r.seen, r.timestamp);
CREATE INDEX movie_agent_shelf_unwanted IF NOT EXISTS FOR (r:Rating) ON (r.viewer, r.unwanted, r.timestamp);
CREATE INDEX movie_agent_shelf_listed IF NOT EXISTS FOR (r:Rating) ON (r.viewer, r.listedAt);
CREATE INDEX movie_agent_owned IF NOT EXISTS FOR (m:Movie) ON (m.owned);
