// Adds a batch of people, or our properties to those of an adopted database.
// writes
:param people => [{name: 'Tom Hanks', nameKeys: 'tomhanks | hanks', fame: 1.0, acted: 1, directed: 0}];
UNWIND $people AS person
MERGE (p:Person {name: person.name})
SET p += person
