// Adds a batch of people, or our properties to those of an adopted database.
// writes
:param rows => [{name: 'Tom Hanks', nameKeys: 'tomhanks | hanks', fame: 1.0, acted: 1, directed: 0}];
UNWIND $rows AS person
MERGE (p:Person {name: person.name})
SET p += person
REMOVE p.fromLibrary
