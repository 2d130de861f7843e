// Stores the fixed start of a strategy's prompts, once for all turns.
// writes
:param id => 'digest';
:param messages => '[]';
MERGE (p:MovieAgentPrefix {id: $id})
ON CREATE SET p.messages = $messages
