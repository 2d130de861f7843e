// Counts the films of each genre and year, by rating. The genre '' stands for all.
// writes
MERGE (s:MovieAgent {id: 'state'})
SET s.asked = timestamp()  // Takes the lock, so that two replicas do not both add theirs.
WITH s
CALL () { MATCH (old:MovieAgentTally) DELETE old }
MATCH (m:Movie)
WITH m.genreNames AS genres, m.releaseYear AS year, m.imdbRating AS rating
UNWIND genres + '' AS genre
WITH genre, year, rating, count(*) AS n
WITH genre, year, sum(n) AS films, collect(coalesce(toFloat(rating), -1.0)) AS ratings, collect(n) AS counts
CREATE (:MovieAgentTally {genre: genre, year: year, films: films, ratings: ratings, counts: counts})
