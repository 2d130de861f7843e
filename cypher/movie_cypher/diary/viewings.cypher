// A page of a user's viewings between two days, the latest first, and how many there are. `ids` keeps to those films.
// `seenOn` is the latest of `seenDays`, so the index passes over every film that was last seen before the period.
:param q => {viewer: 'default', first: '2024-06-01', last: '2024-06-30', ids: null, skip: 0, limit: 20};
MATCH (r:MovieAgentRating) USING INDEX r:MovieAgentRating(viewer, seenOn)
WHERE r.viewer = $q.viewer AND r.seenOn >= $q.first AND ($q.ids IS NULL OR r.movieId IN $q.ids)
UNWIND r.seenDays AS day
WITH r, day WHERE $q.first <= day <= $q.last
WITH r, day ORDER BY day DESC, r.title, r.movieId
WITH collect([r, day]) AS viewings
RETURN size(viewings) AS total,
       [each IN viewings[$q.skip..$q.skip + $q.limit] | {entry: properties(each[0]), day: each[1]}] AS viewings
