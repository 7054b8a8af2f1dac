"""What every service stands on: bus, database, feeds, settings, telemetry and life cycle."""
