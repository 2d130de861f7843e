"""Everything that knows what a film is: how messages about films are read, the catalogue, imports and libraries."""
