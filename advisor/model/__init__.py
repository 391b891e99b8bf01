"""The data that flows between layers: events, findings and their units."""
