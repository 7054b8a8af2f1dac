"""Read models for history, dashboards and feeds."""
