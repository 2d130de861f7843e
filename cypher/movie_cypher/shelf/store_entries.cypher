// Stores a batch of entries. A null removes its property.
// An entry keeps its film's title and year, and has no edge into the catalogue, so that it outlives the catalogue.
// writes
:param viewer => 'default';
:param entries => [{movieId: '1387', title: 'Jaws', year: 1975, rating: 4.5, ratingBasis: null, seen: true,
  seenOn: '2024-06-01', seenDays: ['2024-06-01'], dayRatings: [4.5], dayNotes: ['On the beach'],
  unwanted: false, lists: ['Club'], listKeys: ['club'],
  listedAt: 1717200000.0, timestamp: 1717200000.0}];
MATCH (v:MovieAgentViewer {id: $viewer})
UNWIND $entries AS entry
MERGE (r:MovieAgentRating {viewer: $viewer, movieId: entry.movieId})
SET r += entry
FOREACH (once IN CASE WHEN EXISTS { (r)<-[:GAVE]-() } THEN [] ELSE [1] END | CREATE (v)-[:GAVE]->(r))
