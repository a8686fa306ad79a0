"""The one error that users are meant to see."""


class QuantguiError(ValueError):
    """Bad input or a refused request. The message is one plain line that names the thing and the cause."""
