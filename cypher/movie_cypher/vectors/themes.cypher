// The themes that have no vector yet.
MATCH (theme:MovieAgentTheme) WHERE theme.wordings >= '' AND theme.packedVector IS NULL
RETURN collect(theme.wordings) AS wordings
