"""Private MariaDB and MySQL servers on loopback, for tests and benchmarks."""

import getpass
import os
import shlex
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from dataclasses import dataclass

import pymysql

SEARCH_PATH = os.pathsep.join([os.environ.get("PATH", ""), "/usr/sbin"])
MANAGED_HOST = [
    "--require-secure-transport=ON",
    "--sql-require-primary-key=ON",
    "--gtid-mode=ON",
    "--enforce-gtid-consistency=ON",
]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def server_command(engine):
    """How to start the server, or None where it is not installed. PICKPOST_TEST_MYSQLD names MySQL's."""
    if engine == "mysql":
        return shlex.split(os.environ.get("PICKPOST_TEST_MYSQLD", "")) or None
    path = shutil.which("mariadbd", path=SEARCH_PATH)
    return path and [path]


@dataclass(frozen=True)
class Server:
    engine: str
    port: int
    socket: str | None = None  # counts as secure, and spares an emulated MySQL a TLS handshake of 70 ms

    def connect(self, **options):
        # Where TLS is optional, PyMySQL would still spend 30 ms on loading the system's authorities.
        options = {"ssl_disabled": self.engine == "mariadb", **options}
        if self.socket:
            options |= {"unix_socket": self.socket, "ssl_disabled": True}
        return pymysql.connect(host="127.0.0.1", port=self.port, user="root", autocommit=True, **options)

    def execute(self, *statements):
        """Runs statements as root, and returns the rows of the last."""
        with self.connect() as connection, connection.cursor() as cursor:
            for statement in statements:
                cursor.execute(statement)
            return list(cursor.fetchall())


@contextmanager
def running_server(engine, folder, *options):
    """MariaDB as it comes, or MySQL as managed hosts set it up."""
    command = server_command(engine)
    # A server that starts clears its temporary folder of tables, those of any other server too.
    (scratch := folder / "scratch").mkdir(exist_ok=True)
    storage = ["--no-defaults", f"--datadir={folder / 'data'}", f"--tmpdir={scratch}", f"--user={getpass.getuser()}"]
    if engine == "mysql":
        install = [*command, *storage, "--initialize-insecure"]
        options = [
            "--mysqlx=OFF",
            "--character-set-server=utf8mb4",
            "--performance-schema=OFF",
            *MANAGED_HOST,
            *options,
        ]
    else:
        install = [shutil.which("mariadb-install-db", path=SEARCH_PATH), *storage]
        install += ["--auth-root-authentication-method=normal", "--skip-test-db"]
    subprocess.run(install, check=True, capture_output=True)
    socket_file = str(folder / "data/server.sock")
    server = Server(engine, free_port(), socket_file if engine == "mysql" and len(socket_file) < 100 else None)
    # A relative socket lands in the data folder, however long that folder's path is.
    network = ["--bind-address=127.0.0.1", f"--port={server.port}", "--socket=server.sock"]
    log = folder / "server.log"
    with log.open("w") as output:
        process = subprocess.Popen([*command, *storage, *network, *options], stdout=output, stderr=output)
    try:
        _wait_until_ready(server, process, log)
        yield server
    finally:
        process.kill()
        process.wait()


def _wait_until_ready(server, process, log):
    deadline = time.monotonic() + 300
    while process.poll() is None and time.monotonic() < deadline:
        try:
            return server.execute("select 1")
        except pymysql.OperationalError:
            time.sleep(0.2)
    raise RuntimeError(f"{server.engine} did not start:\n{log.read_text()}")
