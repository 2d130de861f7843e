MERGE (viewer:MovieAgentViewer {id: old.id})
ON CREATE SET viewer.life = randomUUID()
