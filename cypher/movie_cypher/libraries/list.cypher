// How each library's last sync went.
MATCH (l:MovieAgentLibrary) WHERE l.name >= ''
RETURN l.name AS name, l.synced AS synced, l.films AS films, l.added AS added, l.skipped AS skipped,
       l.problems AS problems, l.error AS error, l.unfinished AS unfinished
