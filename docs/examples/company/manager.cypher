// Whom an employee reports to.
:param name => 'Bea';
MATCH (e:Employee)-[:REPORTS_TO]->(m:Employee) WHERE toLower(e.name) = toLower($name)
RETURN e.name AS employee, m.name AS manager
