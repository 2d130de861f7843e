// Adds those of a batch of people that the catalogue lacks.
// writes
:param people => [{name: 'Ada Quill', nameKeys: 'adaquill |', fame: 1.0, acted: 0, directed: 1}];
UNWIND $people AS person
MERGE (p:Person {name: person.name})
ON CREATE SET p += person, p.fromLibrary = true
