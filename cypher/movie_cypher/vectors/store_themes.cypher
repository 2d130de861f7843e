// Stores the vectors of a batch of themes, as bytes.
// writes
:param rows => [{wordings: 'sharks; killer sharks', packed: null}];
UNWIND $rows AS row
MATCH (theme:MovieAgentTheme {wordings: row.wordings})
SET theme.packedVector = row.packed
