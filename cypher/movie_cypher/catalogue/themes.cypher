// Replaces the themes. One that keeps its wordings keeps its vector.
// writes
:param themes => {`sharks|a fin circles the boat`: ['1387']};
CALL () {
  MATCH (old:MovieAgentTheme) WHERE $themes[old.wordings] IS NULL
  DELETE old
}
UNWIND keys($themes) AS wordings
MERGE (theme:MovieAgentTheme {wordings: wordings})
SET theme.filmIds = $themes[wordings]
