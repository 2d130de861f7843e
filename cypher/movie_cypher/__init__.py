"""The queries, one a file, and the little that it takes to run them."""

from movie_cypher.failure import Failure
from movie_cypher.graph import Graph, Row
from movie_cypher.queries import Query, query

__all__ = ["Failure", "Graph", "Query", "Row", "query"]
