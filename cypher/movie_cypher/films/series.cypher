// The films of every series whose name matches a regular expression. Only films that are in a series are read.
:param pattern => '(?iu).*james bond.*';
MATCH (m:Movie)
USING INDEX SEEK m:Movie(seriesName)
WHERE m.seriesName > '' AND m.seriesName =~ $pattern
RETURN collect(m.id) AS ids
