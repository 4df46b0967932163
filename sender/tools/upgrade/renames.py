"""What each release has renamed. A file that has only moved to another folder needs no entry."""

import re
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Renames:
    # The user's own models follow these too.
    macros: dict[str, str] = field(default_factory=dict)
    models: dict[str, str] = field(default_factory=dict)
    # Files whose content went to a new name, whether or not something else now has the old one.
    files: dict[str, str] = field(default_factory=dict)
    # Models that still exist, but whose columns another one now has. Each `ref` follows.
    references: dict[str, str] = field(default_factory=dict)
    folders: dict[str, str] = field(default_factory=dict)  # as keys in dbt_project.yml


BY_RELEASE = {
    (0, 3, 0): Renames(
        macros={"steady": "rounded_for_sorting"},
        models={
            "item_shelves": "fallback_lists",
            "shelf_picks": "fallback_picks",
            "shelf_visits": "shortlist_gaps",
        },
        files={
            "_affinity.yml": "_signals.yml",
            "item_columns.sql": "items.sql",
            "push_audience.sql": "mail_audience.sql",
            "push_quotas.sql": "traffic_quotas.sql",
        },
        references={"stg_ledger__deliveries": "customer_deliveries", "stg_ledger__picks": "delivery_picks"},
        folders={"affinity": "signals"},
    ),
}


class Renamer:
    """Follows all releases after one."""

    def __init__(self, since: tuple[int, ...]) -> None:
        self._steps = [renames for release, renames in sorted(BY_RELEASE.items()) if release > since]

    def file_name(self, name: str) -> str:
        for step in self._steps:
            stem, dot, suffix = name.partition(".")
            name = step.files.get(name) or step.models.get(stem, stem) + dot + suffix
        return name

    def mentions(self, code: bytes) -> bytes:
        for step in self._steps:
            for names, place in [
                (step.macros, r"(?<![\w.])(){}(?=\()"),
                (step.models | step.references, r"""(\bref\(\s*['"]){}(?=['"])"""),
                (step.models, r"""((?:batched_by|starts_from)['"]?\s*:\s*['"]?){}\b"""),
                (step.models, r"(?m)^( {{0,2}}- name: ){}(?=\s)"),  # the tables of a source stand further in
                (step.folders, r"(?m)^( +){}(?=:\s*$)"),
            ]:
                for old, new in names.items():
                    code = re.sub(place.format(old).encode(), rf"\g<1>{new}".encode(), code)
        return code
