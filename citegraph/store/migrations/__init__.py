"""Reading what earlier releases stored. A build that meets no such data runs none of this.

Keys, locks and caches name a work by its title as it was read then. No earlier reader is kept:
`readings` lists all that any reader could have made of a reference, and the stored name picks one.

- `keys`: the work that an earlier key names, for overrides, commands and links.
- `lookups`: the answers that a lock or cache holds under an earlier title or id.
- `builds`: `model.sqlite` in format 1.
- `topic_terms`: terms that a user's taxonomy may drop, and that have since moved or gone.
"""
