"""One module for each registry: its limits, its request forms and its replies."""
