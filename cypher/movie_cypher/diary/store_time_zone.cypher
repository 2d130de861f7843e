// Sets a user's time zone.
// writes
:param viewer => 'default';
:param zone => 'America/Los_Angeles';
MATCH (v:MovieAgentViewer {id: $viewer})
SET v.timeZone = $zone
