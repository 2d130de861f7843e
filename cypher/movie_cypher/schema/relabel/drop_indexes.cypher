// Drops our constraints and indexes on labels that may be another program's.
// writes
DROP CONSTRAINT movie_agent_viewer IF EXISTS;
DROP CONSTRAINT movie_agent_rating IF EXISTS;
DROP CONSTRAINT movie_agent_thread IF EXISTS;
DROP CONSTRAINT movie_agent_turn IF EXISTS;
DROP CONSTRAINT movie_agent_prefix IF EXISTS;
DROP INDEX movie_agent_history IF EXISTS;
DROP INDEX movie_agent_idle IF EXISTS;
DROP INDEX movie_agent_import_open IF EXISTS;
DROP INDEX movie_agent_shelf IF EXISTS;
DROP INDEX movie_agent_shelf_rated IF EXISTS;
DROP INDEX movie_agent_shelf_seen IF EXISTS;
DROP INDEX movie_agent_shelf_unwanted IF EXISTS;
DROP INDEX movie_agent_shelf_listed IF EXISTS;
