"""The commands. Each is a function `NAME_command`, which is imported only when it is run."""

_COMMANDS_BY_MODULE = {
    "questions": "top list show themes compare trend path communities reliability",
    "setup": "init schema doctor cache",
    **{
        name: name
        for name in (
            "build",
            "check",
            "claims",
            "columns",
            "diff",
            "export",
            "query",
            "report",
            "review",
            "scan",
            "serve",
        )
    },
}
MODULE_OF = {
    name: module for module, names in _COMMANDS_BY_MODULE.items() for name in names.split()
}
