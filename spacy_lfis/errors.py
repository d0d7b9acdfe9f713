"""The errors that the package raises. Each is also the built-in type that a caller expects."""


class LfisError(Exception):
    """The base of every error that spacy_lfis raises on purpose."""


class LfisValueError(LfisError, ValueError):
    pass


class LfisTypeError(LfisError, TypeError):
    pass


class LfisImportError(LfisError, ImportError):
    pass


class LfisFileNotFoundError(LfisError, FileNotFoundError):
    pass
