// The people with the most films among those that meet the conditions, or with the most of those films' Oscars.
// `role` is a property with names. `oscar` says which entries of oscarDetails count.
:param q => {start: 'genres', genres: ['Western'], conditions: [], role: 'directorNames', oscar: null, except: [], skip: 0, limit: 5};
CALL () {
  // include parts/start
}
WITH m
WHERE all(condition IN $q.conditions WHERE
  // include parts/meets
)
UNWIND CASE WHEN $q.oscar IS NULL THEN m[$q.role] ELSE
  [parts IN [detail IN m.oscarDetails | split(detail, '|')]
   WHERE parts[0] IN $q.oscar.outcomes AND parts[1] =~ $q.oscar.category AND parts[1] =~ $q.oscar.of_role | parts[2]]
END AS name
WITH name, count(*) AS times, max(m.fame) AS fame
WHERE name <> '' AND NOT name IN $q.except
RETURN name, times ORDER BY times DESC, fame DESC, name SKIP $q.skip LIMIT $q.limit
