"""The errors that citegraph raises on purpose. Each message is fit to show to a user."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from citegraph.model.base import Problem


CHECK_THE_PATH = "Check the name, and that you are in the right folder."


class CitegraphError(Exception):
    """The job could not be done. The command line exits with 1."""


class UsageError(CitegraphError):
    """A wrong argument, query or setting. The command line exits with 2."""


class SettingsError(UsageError):
    """A settings, overrides or taxonomy file cannot be used."""


class BuildError(CitegraphError):
    """A build that wrote nothing. `problems` holds what was wrong with its inputs."""

    def __init__(self, message: str, problems: "tuple[Problem, ...]" = ()) -> None:
        super().__init__(message)
        self.problems = problems
