// Every user.
MATCH (v:Viewer)
RETURN v.id AS id ORDER BY id
