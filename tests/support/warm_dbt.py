"""Imported by the process that dbt's runs are forked from. It does once what each of them would repeat.

Most of a run on a tiny shop goes into reading Jinja. What is remembered here is keyed by its source text,
so a test that edits a model or a macro still has its own version read.
"""

import os
import shutil
import tempfile
from pathlib import Path
from unittest import mock

from dbt.cli.main import dbtRunner
from dbt.clients.jinja import MacroFuzzEnvironment, template_cache
from dbt.events.eventmgr import EventManager
from dbt.flags import get_flags

ROOT = Path(__file__).parents[2]


def remember(method_name):
    method, results = getattr(MacroFuzzEnvironment, method_name), {}

    def remembering(environment, source, *arguments, **options):
        key = type(environment), source
        if key not in results:
            results[key] = method(environment, source, *arguments, **options)
        return results[key]

    setattr(MacroFuzzEnvironment, method_name, remembering)


def skip_unlogged_events():
    """dbt serializes each debug event before it asks whether any log wants it."""
    fire = EventManager.fire_event

    def fire_if_wanted(manager, event, level=None):
        if (level or event.level_tag()) != "debug" or getattr(get_flags(), "LOG_LEVEL_FILE", None) != "none":
            fire(manager, event, level)

    EventManager.fire_event = fire_if_wanted


def read_the_project():
    with tempfile.TemporaryDirectory() as folder, mock.patch.dict(os.environ, PICKPOST_TARGET="demo"):
        shutil.copy(ROOT / "profiles.example.yml", Path(folder, "profiles.yml"))
        places = ["--project-dir", str(ROOT), "--profiles-dir", folder, "--target-path", folder, "--log-path", folder]
        before = Path.cwd()
        # The static parser starts threads, which a forked process would wait for in vain.
        options = ["--log-level", "none", "--log-level-file", "none", "--no-static-parser"]
        manifest = dbtRunner().invoke([*options, "parse", *places]).result
        os.chdir(before)
    for macro in manifest.macros.values() if manifest else []:  # a project that is broken fails in its tests
        template_cache.get_node_template(macro)


remember("parse")
remember("compile")
skip_unlogged_events()
read_the_project()
