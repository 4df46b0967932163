"""Relays on loopback that throw mail away: Postfix's smtp-sink, and a slow one.

Postfix need not be installed: `apt-get download postfix`, `dpkg -x` it into a folder, and put that folder's usr/sbin
on the PATH.
"""

import asyncio
import multiprocessing
import os
import shutil
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tests.support.servers import SEARCH_PATH, free_port

HOST = "127.0.0.1"


def postfix_command(name: str) -> list[str]:
    path = shutil.which(name, path=SEARCH_PATH)
    if not path:
        raise SystemExit(f"{name} is not on the PATH; the top of benchmarks/smtp_sink.py says how to get it.")
    libraries = Path(path).resolve().parents[1] / "lib" / "postfix"
    return ["env", f"LD_LIBRARY_PATH={libraries}", path]


@contextmanager
def running_sink() -> Iterator[int]:
    """Yields the port of an smtp-sink."""
    port = free_port()
    user = ["-u", "nobody"] if os.geteuid() == 0 else []
    with subprocess.Popen([*postfix_command("smtp-sink"), *user, f"{HOST}:{port}", "256"]) as process:
        try:
            _wait_for(port)
            yield port
        finally:
            process.terminate()


@contextmanager
def running_slow_sink(delay: float) -> Iterator[int]:
    """Yields the port of a relay that takes `delay` seconds over each message. smtp-sink knows whole seconds only."""
    port = free_port()
    process = multiprocessing.Process(target=_serve_slowly, args=(port, delay), daemon=True)
    process.start()
    try:
        _wait_for(port)
        yield port
    finally:
        process.terminate()
        process.join()


def _serve_slowly(port: int, delay: float) -> None:
    async def converse(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        writer.write(b"220 sink\r\n")
        while (command := await reader.readline()) and not command.upper().startswith(b"QUIT"):
            if command.upper().startswith(b"DATA"):
                writer.write(b"354 Go on\r\n")
                await reader.readuntil(b"\r\n.\r\n")
                await asyncio.sleep(delay)
            writer.write(b"250 OK\r\n")
        writer.close()

    async def serve() -> None:
        await (await asyncio.start_server(converse, HOST, port)).serve_forever()

    asyncio.run(serve())


def _wait_for(port: int) -> None:
    for _ in range(200):
        try:
            with socket.create_connection((HOST, port)) as probe:
                probe.recv(100)
                return
        except ConnectionError:
            time.sleep(0.05)
    raise SystemExit("The sink did not start.")
