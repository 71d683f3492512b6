"""The one error that users are meant to see."""


class InputError(Exception):
    """Unusable input or usage. The message names the file, place and cause; the CLI prints it and exits 2."""
