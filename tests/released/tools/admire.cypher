// Notes that a user admires someone.
// writes
:param user => 'default';
:param name => 'Michael Mann';
MERGE (:Admiration {user: $user, name: $name})
WITH 1 AS done
MATCH (a:Admiration {name: $name})
RETURN count(a) AS admirers
