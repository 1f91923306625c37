"""A record as plain data: JSON, JSON Lines and YAML."""
