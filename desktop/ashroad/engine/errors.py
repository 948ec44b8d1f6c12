"""The one error that is meant for players."""


class Refused(Exception):
    """Something cannot be done. The message is a sentence that names the cause, and nothing has changed."""
