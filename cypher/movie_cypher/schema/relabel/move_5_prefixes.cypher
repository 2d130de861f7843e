// Moves the fixed starts of prompts.
// writes
// include parts/lock
MATCH (p:Prefix)
WHERE size(keys(p)) = 2 AND p.id IS :: STRING NOT NULL AND p.messages STARTS WITH '{"messages":[' AND NOT (p)--()
SET p:MovieAgentPrefix REMOVE p:Prefix
RETURN count(*) AS changed
