"""Words, meanings, versions, suggestions and imports."""
