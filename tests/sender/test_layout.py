"""Imports run one way, so that the push can be read without the tools beside it."""

import ast
from pathlib import Path

import sender

PACKAGE = Path(sender.__file__).parent
EDGES = {"warehouse", "ledger", "smtp", "mail"}
MAY_IMPORT = {
    "core": set(),
    **{edge: {"core"} for edge in EDGES},
    "sending": {"core", *EDGES},
    "push": {"core", *EDGES, "sending"},
    "list_care": {"core", "warehouse", "ledger"},
    "tools": {"core", *EDGES, "sending", "push", "list_care"},
    "commands": {"core", *EDGES, "sending", "push", "list_care", "tools"},
}


def imported_parts(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import | ast.ImportFrom):
            assert not getattr(node, "level", 0), f"{path} has a relative import"
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            names = [(prefix + alias.name).split(".") for alias in node.names]
            yield from (name[1] for name in names if name[0] == "sender" and name[1:] != ["__version__"])


def test_every_module_has_its_place():
    assert {path.name for path in PACKAGE.glob("*.py")} == {"__init__.py", "__main__.py", "cli.py"}
    assert {path.parent.name for path in PACKAGE.glob("*/__init__.py")} == set(MAY_IMPORT)


def test_imports_run_one_way():
    upstream = [
        (str(path.relative_to(PACKAGE)), imported)
        for part, allowed in MAY_IMPORT.items()
        for path in (PACKAGE / part).rglob("*.py")
        for imported in imported_parts(path)
        if imported not in {part, *allowed}
    ]
    assert upstream == []
