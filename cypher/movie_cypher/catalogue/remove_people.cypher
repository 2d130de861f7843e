// Removes a batch of our people. One to whom somebody has added a relationship, a label or a property stays.
// writes
:param rows => ['Tom Hanks'];
UNWIND $rows AS name
MATCH (p:Person {name: name})
WHERE NOT (p)--() AND size(labels(p)) = 1
  AND all(key IN keys(p) WHERE key IN ['name', 'nameKeys', 'namesakeNote', 'fame', 'acted', 'directed', 'digest'])
DELETE p
