// Every page, of any user, with a row that waits or needs a choice. The oldest import comes first.
MATCH (v:MovieAgentViewer)-[:IMPORTED]->(i:MovieAgentImport)-[:HAS]->(page:MovieAgentImportPage {open: true})
USING INDEX page:MovieAgentImportPage(open)
WHERE NOT i.undone
RETURN v.id AS viewer, v.life AS life, i.id AS id, page.number AS page
ORDER BY i.created, page.number
