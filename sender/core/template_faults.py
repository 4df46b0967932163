"""Turns a mistake in a shop's template into one line."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from jinja2 import TemplateSyntaxError

from sender.core.errors import PickpostError
from sender.core.text import one_line


@contextmanager
def blamed_on(name: str) -> Iterator[None]:
    try:
        yield
    except PickpostError:
        raise
    except Exception as error:  # a template is the user's code, and may raise anything
        if isinstance(error, TemplateSyntaxError):
            place = f"{error.name}, line {error.lineno}"
        else:
            lines = [
                frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename.endswith(name)
            ]
            place = f"{name}, line {lines[-1]}" if lines else name
        cause = one_line(getattr(error, "message", error)).rstrip(".")
        cause = cause.replace("'types.SimpleNamespace object' has no attribute", "there is no column")
        raise PickpostError(f"Template {place}: {cause}. Mend it; docs/the-mail.md lists the variables.") from None
