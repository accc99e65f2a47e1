"""Settings: their schema, and reading and writing `config.yaml`."""
