// The notes of those films that have one.
:param ids => ['1387'];
UNWIND $ids AS id
MATCH (m:Movie {id: id}) WHERE m.noteDigest IS NOT NULL AND coalesce(m.pitch, m.feel, m.noteAge) IS NOT NULL
RETURN id, m.pitch AS pitch, coalesce(m.feel, []) AS feel, coalesce(m.about, []) AS about, m.noteAge AS age,
       coalesce(m.cautions, []) AS cautions, coalesce(m.kinIds, []) AS kin, coalesce(m.noteByOwner, []) AS by_owner
