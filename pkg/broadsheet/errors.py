"""Errors whose message names the cause and can be shown to a user as it is."""


class BroadsheetError(Exception):
    code = "error"


class NotPdfError(BroadsheetError):
    code = "not-pdf"


class DamagedError(BroadsheetError):
    code = "damaged"


class PasswordError(BroadsheetError):
    """The file needs a password, or the one given is wrong."""

    code = "password"


class LimitError(BroadsheetError):
    code = "limit"


class OptionError(BroadsheetError, ValueError):
    code = "option"


class TemplateError(BroadsheetError):
    code = "template"
