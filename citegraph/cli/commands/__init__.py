"""The commands. Each is a function `NAME_command`, which is imported only when it is run."""

_QUESTIONS = "top list show themes compare trend path communities claims reliability"
_SETUP = "init schema doctor cache"
_IN_THEIR_OWN = "build check columns diff export query report review scan serve"

MODULE_OF = {
    **dict.fromkeys(_QUESTIONS.split(), "questions"),
    **dict.fromkeys(_SETUP.split(), "setup"),
    **{name: name for name in _IN_THEIR_OWN.split()},
}
