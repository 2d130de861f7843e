"""What is stored, and how it gets there: the catalogue, shelves, imports, libraries and backups."""
