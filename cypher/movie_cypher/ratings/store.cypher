// Seeds the ratings of a benchmark. It is neither logged nor in order with deletions: use movie_tools.shelving.
// A null rating marks a film as watched, and leaves an earlier rating alone; so does an older one.
// A rating keeps its film's title and year, and has no edge into the catalogue, so that it outlives the catalogue.
// writes
:param viewer => 'default';
:param ratings => [{id: '1387', rating: 4.5, timestamp: null}];
MERGE (v:Viewer {id: $viewer})
SET v.shelfTally = null, v.seen = timestamp()  // Takes the lock that puts one user's writes in order.
WITH v
UNWIND $ratings AS new
MATCH (m:Movie {id: new.id})
MERGE (r:Rating {viewer: v.id, movieId: m.id})
ON CREATE SET r.title = m.shownTitle, r.year = m.releaseYear, r.timestamp = coalesce(new.timestamp, v.seen / 1000.0)
MERGE (v)-[:GAVE]->(r)
SET r.seen = true, r.unwanted = coalesce(r.unwanted, false), r.lists = coalesce(r.lists, []),
    r.listKeys = coalesce(r.listKeys, [])
WITH r, new, v, new.rating IS NOT NULL AND (r.rating IS NULL OR
     (r.rating <> new.rating AND (new.timestamp IS NULL OR new.timestamp >= r.timestamp))) AS changes
FOREACH (once IN CASE WHEN changes THEN [1] ELSE [] END |
  SET r.rating = new.rating, r.timestamp = coalesce(new.timestamp, v.seen / 1000.0))
RETURN {id: r.movieId, title: r.title, year: r.year} AS movie, r.rating AS rating, changes AS changed
