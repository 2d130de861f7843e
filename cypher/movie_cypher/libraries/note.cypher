// Records facts about a library.
// writes
:param name => 'films';
:param facts => {films: 1, added: 0, skipped: 0, problems: []};
MATCH (l:MovieAgentLibrary {name: $name})
SET l += $facts
