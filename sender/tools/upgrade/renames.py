"""What each release has renamed. A file that has only moved to another folder needs no entry."""

import re
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Renames:
    # Models and macros. Every mention follows, in the user's own models too.
    names: dict[str, str] = field(default_factory=dict)
    # Files whose content went to a new name, whether or not something else now has the old one.
    files: dict[str, str] = field(default_factory=dict)
    # Models that still exist, but whose columns another one now has. Each `ref` follows.
    references: dict[str, str] = field(default_factory=dict)


BY_RELEASE = {
    (0, 3, 0): Renames(
        names={
            "customer_tastes": "customer_latest_items",
            "item_shelves": "fallback_lists",
            "shelf_picks": "fallback_picks",
            "shelf_visits": "shortlist_gaps",
            "steady": "rounded_for_sorting",
        },
        files={
            "_affinity.yml": "_signals.yml",
            "item_columns.sql": "items.sql",
            "push_audience.sql": "mail_audience.sql",
            "push_quotas.sql": "traffic_quotas.sql",
        },
        references={"stg_ledger__deliveries": "customer_deliveries", "stg_ledger__picks": "delivery_picks"},
    ),
}


class Renamer:
    """Follows all releases after one."""

    def __init__(self, since: tuple[int, ...]) -> None:
        self._steps = [renames for release, renames in sorted(BY_RELEASE.items()) if release > since]

    def file_name(self, name: str) -> str:
        for step in self._steps:
            stem, dot, suffix = name.partition(".")
            name = step.files.get(name) or step.names.get(stem, stem) + dot + suffix
        return name

    def mentions(self, code: bytes) -> bytes:
        for step in self._steps:
            for old, new in step.names.items():
                # A name that is one plain word may be in a comment or a title, so only its calls follow.
                mention = rf"\b{old}\b" if "_" in old else rf"\b{old}(?=\()"
                code = re.sub(mention.encode(), new.encode(), code)
            for old, new in step.references.items():
                code = re.sub(rf"""(?<=ref\(['"]){old}\b""".encode(), new.encode(), code)
        return code
