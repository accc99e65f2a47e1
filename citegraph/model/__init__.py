"""The immutable records that pass between stages and are stored with a build.

Stored builds must stay readable, so a new field needs a default and no field is renamed.
"""
