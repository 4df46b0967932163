"""Renders the subject and both parts. A file in the project's templates/ folder replaces the built-in one."""

import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined, TemplateSyntaxError, select_autoescape

from sender.core.errors import PickpostError
from sender.core.release import TEMPLATES
from sender.core.text import one_line
from sender.mail.calm import calm
from sender.mail.shorten import shorten

SUBJECT, TEXT, HTML = "subject.txt", "mail.txt", "mail.html"


class Content(NamedTuple):
    subject: str
    text: str
    html: str


class Templates:
    def __init__(self) -> None:
        jinja = Environment(
            loader=FileSystemLoader([Path("templates"), TEMPLATES], encoding="utf-8-sig"),
            undefined=StrictUndefined,
            autoescape=select_autoescape(),
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            auto_reload=False,
        )
        jinja.filters.update(calm=calm, shorten=shorten)
        self._templates = {}
        for name in (SUBJECT, TEXT, HTML):
            with _blamed_on(name):
                self._templates[name] = jinja.get_template(name)

    def render(self, variables: Mapping[str, Any]) -> Content:
        rendered = {}
        for name, template in self._templates.items():
            with _blamed_on(name):
                rendered[name] = template.render(variables)
        return Content(one_line(rendered[SUBJECT]), rendered[TEXT], rendered[HTML])


@contextmanager
def _blamed_on(name: str) -> Iterator[None]:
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
