// The people in a team.
:param team => 'design';
MATCH (e:Employee)-[:IN_TEAM]->(t:Team) WHERE toLower(t.name) = toLower($team)
RETURN e.name AS name ORDER BY name
