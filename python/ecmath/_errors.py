"""Exceptions: the library's own, and its one warning."""


class Error(Exception):
    """The root of the library's exceptions. The message names the cause."""


class InvalidInput(Error, ValueError):
    """An argument or a file is malformed, or has no mathematical meaning."""


class LimitExceeded(InvalidInput):
    """The request makes sense, but is past a documented limit."""


class MemoryExceeded(LimitExceeded, MemoryError):
    """The work may need more than `memory_limit`, or than the process has left."""


class DivisionByZero(InvalidInput, ZeroDivisionError):
    """A division by the zero of a field, or by the zero polynomial."""


class UnsupportedBackend(InvalidInput):
    """A back end was asked for by name, and this CPU cannot run it."""


class NoSuchCurve(Error, ValueError):
    """A well-formed request that no curve can meet."""


class FileError(Error, OSError):
    """Reading or writing a file failed."""


class InternalError(Error, RuntimeError):
    """A result failed its own check, and was withheld."""


class EcmathWarning(UserWarning):
    """The result is right, but may not be what was meant."""
