"""The commands. Each is a function `NAME_command`, which is imported only when it is run."""

# The help and the manual list the commands in this order.
GROUPS = {
    "Start here": ("build", "top", "list", "show", "report"),
    "Check a bibliography": ("check",),
    "Bring your own appraisals": ("columns", "scan", "schema"),
    "Ask more": ("themes", "compare", "trend", "claims", "communities", "path"),
    "Check and correct the results": ("review", "reliability", "diff"),
    "Use other tools": ("export", "query", "serve"),
    "Set up": ("init", "doctor", "cache"),
}

_QUESTIONS = "top list show themes compare trend path communities claims reliability"
_SETUP = "init schema doctor cache"

MODULE_OF = {
    **{name: name for names in GROUPS.values() for name in names},
    **dict.fromkeys(_QUESTIONS.split(), "questions"),
    **dict.fromkeys(_SETUP.split(), "setup"),
}
