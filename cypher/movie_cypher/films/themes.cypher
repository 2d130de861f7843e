// What the ranking keeps in memory of the themes.
MATCH (theme:MovieAgentTheme) WHERE theme.wordings >= ''
WITH theme ORDER BY theme.wordings
RETURN collect(theme {.wordings, films: theme.filmIds, vector: theme.packedVector}) AS themes
