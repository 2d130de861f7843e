// Takes or renews the right to load. It lapses by itself, so a loader that was killed does not hold it for long.
// writes
:param loader => 'a1';
MATCH (s:MovieAgent {id: 'state'})
SET s.asked = timestamp()  // Locks the node before it is read.
WITH s WHERE s.loader IS NULL OR s.loader = $loader OR s.leasedUntil < timestamp()
SET s.loader = $loader, s.leasedUntil = timestamp() + 12000
RETURN true AS held
