"""A real `sender serve` on loopback, and clients for it."""

import http.client
from contextlib import closing, contextmanager

from tests.support.servers import free_port


@contextmanager
def serving(project, **options):
    """Gives the port and the process."""
    port = free_port()
    with (
        (project.folder / "serve.log").open("w") as log,
        project.start("serve", "--port", port, stderr=log, **options) as process,
    ):
        try:
            assert f"127.0.0.1 port {port}" in process.stdout.readline()
            yield port, process
        finally:
            process.terminate()


def client(port):
    return closing(http.client.HTTPConnection("127.0.0.1", port, timeout=120))


def ask(connection, method, path):
    """The answer's status. A POST is a one-click unsubscribe."""
    connection.request(method, path, b"List-Unsubscribe=One-Click" if method == "POST" else None)
    with connection.getresponse() as answer:
        answer.read()
        return answer.status


def ask_once(port, method, path):
    with client(port) as connection:
        return ask(connection, method, path)
