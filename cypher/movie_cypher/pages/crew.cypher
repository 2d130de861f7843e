// The films that a person wrote or scored, the best known first. These credits have no links, so it reads every film.
:param name => 'John Williams';
MATCH (m:Movie)
WHERE m.fame >= 0 AND ($name IN m.writerNames OR $name IN m.composerNames)
RETURN m.id AS id, $name IN m.writerNames AS wrote, $name IN m.composerNames AS scored
ORDER BY m.fame DESC
