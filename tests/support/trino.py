"""A Trino coordinator and a separate worker on loopback, with catalogs for a MariaDB server and for Iceberg."""

import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager

import trino

from tests.support.servers import free_port


def query(port, sql, schema=None):
    with trino.dbapi.connect(host="127.0.0.1", port=port, user="test", catalog="iceberg", schema=schema) as connection:
        return [tuple(row) for row in connection.cursor().execute(sql).fetchall()]


@contextmanager
def running_cluster(installation, folder, mariadb):
    """Yields the coordinator's port."""
    port = free_port()
    catalogs = {
        "mysql": {
            "connector.name": "mariadb",
            "connection-url": f"jdbc:mariadb://127.0.0.1:{mariadb.port}",
            "connection-user": "root",
        },
        "iceberg": {
            "connector.name": "iceberg",
            "iceberg.catalog.type": "TESTING_FILE_METASTORE",
            "hive.metastore.catalog.dir": (folder / "lake").as_uri(),
        },
    }
    nodes = {
        "coordinator": {
            "coordinator": "true",
            "node-scheduler.include-coordinator": "false",
            "http-server.http.port": port,
        },
        "worker": {"coordinator": "false", "http-server.http.port": free_port()},
    }
    with ExitStack() as stack:
        for name, config in nodes.items():
            config["discovery.uri"] = f"http://127.0.0.1:{port}"
            stack.enter_context(_running_node(installation, folder / name, config, catalogs))
        _wait_for_both(port, folder)
        yield port


@contextmanager
def _running_node(installation, folder, config, catalogs):
    etc = folder / "etc"
    (etc / "catalog").mkdir(parents=True)
    # Trino loads every plugin that it finds, which takes most of its start.
    (folder / "plugin").mkdir()
    for catalog in catalogs.values():
        (folder / "plugin" / catalog["connector.name"]).symlink_to(installation / "plugin" / catalog["connector.name"])
    node = {
        "node.environment": "test",
        "node.id": folder.name,
        "node.data-dir": folder / "data",
        "node.bind-ip": "127.0.0.1",
        "node.internal-address": "127.0.0.1",
        "plugin.dir": folder / "plugin",
    }
    for name, properties in {
        "node": node,
        "config": config,
        **{f"catalog/{n}": c for n, c in catalogs.items()},
    }.items():
        (etc / f"{name}.properties").write_text("".join(f"{key}={value}\n" for key, value in properties.items()))
    # Trino compiles each query, and two whole builds overflow the JVM's usual code cache.
    jvm = "-server -Xmx2G -XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=512M -Djdk.attach.allowAttachSelf=true"
    (etc / "jvm.config").write_text("\n".join(jvm.split()))
    with (folder / "server.log").open("w") as log:
        command = [sys.executable, installation / "bin/launcher.py", "run", "--etc-dir", etc]
        process = subprocess.Popen(command, stdout=log, stderr=log)
    try:
        yield
    finally:
        process.kill()
        process.wait()


def _wait_for_both(port, folder):
    deadline = time.monotonic() + 300
    while time.monotonic() < deadline:
        try:
            if query(port, "select count(*) from system.runtime.nodes where state = 'active'") == [(2,)]:
                return
        except (trino.exceptions.Error, trino.exceptions.HttpError):
            pass
        time.sleep(1)
    raise RuntimeError(f"Trino did not start; its logs are in {folder}")
