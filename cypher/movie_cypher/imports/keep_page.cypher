// Stores a page of a report's rows, as JSON. It is `open` while one of them waits or needs a choice.
// writes
:param viewer => 'default';
:param id => 'a1';
:param page => {number: 0, rows: '[]', counts: '{}', open: false};
MATCH (:MovieAgentViewer {id: $viewer})-[:IMPORTED]->(i:MovieAgentImport {id: $id})
MERGE (i)-[:HAS]->(page:MovieAgentImportPage {number: $page.number})
SET page += $page
