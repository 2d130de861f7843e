// Stores the vectors of a batch of themes, as bytes.
// writes
:param rows => [{wordings: 'sharks|a fin circles the boat', packed: null}];
UNWIND $rows AS row
MATCH (theme:MovieAgentTheme {wordings: row.wordings})
SET theme.packedVector = row.packed
