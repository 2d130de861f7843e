// Stores a user's standing tastes.
// writes
:param viewer => 'default';
:param tastes => {never_genres: ['Horror'], never_people: [], always_genres: [], only_owned: false};
MATCH (v:MovieAgentViewer {id: $viewer})
SET v.neverGenres = $tastes.never_genres, v.neverPeople = $tastes.never_people,
    v.alwaysGenres = $tastes.always_genres, v.onlyOwned = $tastes.only_owned
