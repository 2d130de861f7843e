from movie_cypher.failure import Failure
