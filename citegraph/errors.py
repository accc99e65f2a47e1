"""The errors that citegraph raises on purpose. Each message is fit to show to a user."""


class CitegraphError(Exception):
    """The job could not be done. The command line exits with 1."""


class UsageError(CitegraphError):
    """A wrong argument, query or setting. The command line exits with 2."""


class SettingsError(UsageError):
    """A settings, overrides or taxonomy file cannot be used."""
