// Has a row if schemas 1 to 3 stored users here. In a graph that is not of films, they left no other mark.
SHOW CONSTRAINTS YIELD name WHERE name = 'movie_agent_viewer'
