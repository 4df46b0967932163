"""Renders the subject and both parts. A file in the project's templates/ folder replaces the built-in one."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template, pass_context

from sender.core.delivery import ORDINARY_KIND
from sender.core.errors import PickpostError
from sender.core.release import TEMPLATES
from sender.core.template_faults import blamed_on
from sender.mail.calm import calm
from sender.mail.shorten import shorten

PARTS = SUBJECT, TEXT, HTML = "subject.txt", "mail.txt", "mail.html"
OWN_FOLDER = Path("templates")


class Content(NamedTuple):
    subject: str
    text: str
    html: str


class Templates:
    """Files in a subfolder, which is a kind's or a variant's, go before the others."""

    def __init__(self) -> None:
        plain = Environment(
            loader=FileSystemLoader([OWN_FOLDER, TEMPLATES], encoding="utf-8-sig"),
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            auto_reload=False,
        )
        plain.filters.update(
            calm=pass_context(lambda mail, text: calm(text, mail.get("has_dotless_i", False))), shorten=shorten
        )
        # By the part and not by a file's name, so that whatever the HTML includes is escaped too.
        self._jinja = {SUBJECT: plain, TEXT: plain, HTML: plain.overlay(autoescape=True)}
        self.chosen = cache(self._chosen)
        self.chosen(ORDINARY_KIND, None)

    def _chosen(self, kind: str, variants_folder: str | None) -> dict[str, Template]:
        if variants_folder and not any((OWN_FOLDER / variants_folder / name).is_file() for name in PARTS):
            raise PickpostError(f"A variant names templates/{variants_folder}, which has none of {', '.join(PARTS)}.")
        folders, templates = [f"{folder}/" for folder in (variants_folder, kind) if folder], {}
        for name in PARTS:
            with blamed_on(name):
                templates[name] = self._jinja[name].select_template([*(folder + name for folder in folders), name])
        return templates

    def render(self, part: str, variables: Mapping[str, Any], *, kind: str, variants_folder: str | None) -> str:
        template = self.chosen(kind, variants_folder)[part]
        with blamed_on(template.name or part):
            return template.render(variables)
