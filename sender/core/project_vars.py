"""Reads the vars in dbt_project.yml, for commands that run before there are marts to learn them from."""

from hashlib import sha256
from pathlib import Path
from typing import Any

import yaml

from sender.core.errors import PickpostError

PROJECT_FILE = Path("dbt_project.yml")


def project_vars(folder: Path = Path()) -> dict[str, Any]:
    """The project's top-level vars as they are written. One that is null is left out."""
    try:
        written = yaml.safe_load((folder / PROJECT_FILE).read_bytes()).get("vars") or {}
        return {name: value for name, value in written.items() if value is not None}
    except FileNotFoundError:
        raise PickpostError(f"No {PROJECT_FILE} here; go to the project's folder, or run `sender init DIR`.") from None
    except (OSError, yaml.YAMLError, AttributeError):
        raise PickpostError(f"The vars in {PROJECT_FILE} cannot be read; `dbt parse` will say why.") from None


def var_marks(folder: Path = Path()) -> set[str]:
    """`name=digest` for each var. A build keeps them, so that a push can tell which have been edited since."""
    written = project_vars(folder).items()
    return {f"{name}={sha256(yaml.safe_dump(value).encode()).hexdigest()[:12]}" for name, value in written}
