"""Where this release keeps the files that are not Python."""

from pathlib import Path

PACKAGE = Path(__file__).parents[1]
TEMPLATES = PACKAGE / "templates"
# A wheel carries the dbt project inside the package; a checkout has it at the top.
DBT_PROJECT = PACKAGE / "dbt_project" if (PACKAGE / "dbt_project").is_dir() else PACKAGE.parent
