"""Imported by the process that dbt's runs are forked from. It does once what each of them would repeat.

Most of a run on a tiny shop goes into reading Jinja. What is remembered here is keyed by its source text,
so a test that edits a model or a macro still has its own version read.
"""

import os
import shutil
import tempfile
from collections import ChainMap
from functools import cache
from pathlib import Path
from unittest import mock

import parsedatetime
from dbt.cli.main import dbtRunner
from dbt.clients.jinja import BaseMacroGenerator, MacroFuzzEnvironment, template_cache
from dbt.context.base import BaseContext
from dbt.context.macros import MacroNamespace
from dbt.context.manifest import ManifestContext
from dbt.dataclass_schema import dbtClassMixin
from dbt.events.base_types import BaseEvent
from dbt.graph.graph import Graph
from dbt.utils import get_dbt_macro_name

ROOT = Path(__file__).parents[2]


def remember(method_name):
    method, results = getattr(MacroFuzzEnvironment, method_name), {}

    def remembering(environment, source, *arguments, **options):
        key = type(environment), source
        if key not in results:
            results[key] = method(environment, source, *arguments, **options)
        return results[key]

    setattr(MacroFuzzEnvironment, method_name, remembering)


def remember_what_is_valid():
    """dbt checks each node's config against a JSON schema several times, and most configs are alike."""
    validate, valid = dbtClassMixin.validate.__func__, set()

    def validate_once(cls, data):
        if (key := (cls, repr(data))) not in valid:
            validate(cls, data)
            valid.add(key)

    dbtClassMixin.validate = classmethod(validate_once)


def fill_events_late():
    """Most are debug events, which nothing reads."""
    fill = BaseEvent.__init__

    def fill_later(event, *arguments, **fields):
        vars(event)["fill"] = lambda: fill(event, *arguments, **fields)

    def fill_now(event, name):
        if "fill" in vars(event):
            vars(event).pop("fill")()
        return vars(event)["pb_msg"] if name == "pb_msg" else getattr(event.pb_msg, name)

    BaseEvent.__init__, BaseEvent.__getattr__ = fill_later, fill_now


def load_the_calendar_once():
    """Each result, even an empty one, gets date parsers of its own."""
    parsedatetime.Calendar = cache(parsedatetime.Calendar)
    parsedatetime.Constants = cache(parsedatetime.Constants)


def list_macros_in_one_step():
    """For each node, dbt looks each of its macros up through five scopes."""

    def to_dict(context):
        names = BaseContext.to_dict(context)
        for scope in reversed(list(context.namespace._search_order())):
            names.update(scope)
        return names

    slowly = ManifestContext.to_dict
    ManifestContext.to_dict = lambda each: (to_dict if isinstance(each.namespace, MacroNamespace) else slowly)(each)


def share_the_context_with_macros():
    """dbt copies its thousand names twice for each call of a macro."""

    def get_macro(generator):
        template = generator.get_template()
        module = template.make_module(ChainMap(generator.context or {}, template.globals), shared=True)
        return getattr(module, get_dbt_macro_name(generator.get_name()))

    BaseMacroGenerator.get_macro = get_macro


def find_parents_in_one_search():
    """dbt searches the whole graph once for each selected node."""

    def select_parents(graph, selected, max_depth=None):
        edges, found, latest, depth = graph.exclude_edge_type("parent_test"), set(), set(selected), 0
        while latest and depth != max_depth:
            latest, depth = {parent for node in latest for parent in edges.predecessors(node)} - found, depth + 1
            found |= latest
        return found

    Graph.select_parents = select_parents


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
remember_what_is_valid()
fill_events_late()
share_the_context_with_macros()
load_the_calendar_once()
list_macros_in_one_step()
find_parents_in_one_search()
read_the_project()
