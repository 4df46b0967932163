"""A private Postfix on loopback. It delivers to Maildirs in its own folder, has no SMTP client, and asks no DNS."""

import os
import pwd
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.support.pushing import wait_until
from tests.support.servers import SEARCH_PATH, free_port

POSTFIX = shutil.which("postfix", path=SEARCH_PATH)

MAIN = """
compatibility_level = 3.6
queue_directory = {folder}/queue
data_directory = {folder}/data
maillog_file = {folder}/log
maillog_file_prefixes = {folder}
myhostname = relay.test
mydestination =
inet_interfaces = 127.0.0.1
inet_protocols = ipv4
mynetworks = 127.0.0.0/8
smtpd_peername_lookup = no
alias_maps =
alias_database =
default_transport = error
relay_transport = error
# As a relay does, it takes every address, and bounces later.
smtpd_reject_unlisted_recipient = no
virtual_mailbox_domains = example.com, shop.example
virtual_mailbox_base = {folder}/mail
virtual_mailbox_maps = texthash:{folder}/users
virtual_uid_maps = static:{owner.pw_uid}
virtual_gid_maps = static:{owner.pw_gid}
"""
MASTER = """
127.0.0.1:{port} inet n - n - - smtpd
cleanup unix n - n - 0 cleanup
qmgr unix n - n 300 1 qmgr
rewrite unix - - n - - trivial-rewrite
bounce unix - - n - 0 bounce
defer unix - - n - 0 bounce
trace unix - - n - 0 bounce
proxymap unix - - n - - proxymap
anvil unix - - n - 1 anvil
error unix - - n - - error
virtual unix - n n - - virtual
postlog unix-dgram n - n - 1 postlogd
"""


@contextmanager
def running_postfix(users):
    """Gives the port, and the folder that has a Maildir for each of these addresses."""
    owner, port = pwd.getpwnam("nobody"), free_port()
    with tempfile.TemporaryDirectory() as name:  # Postfix's own account could not enter pytest's folders
        folder = Path(name)
        folder.chmod(0o755)
        for part in ("config", "queue", "mail"):
            (folder / part).mkdir()
        os.chown(folder / "mail", owner.pw_uid, owner.pw_gid)
        (folder / "users").write_text("".join(f"{user} {user}/\n" for user in users))
        for file, text in (("main.cf", MAIN), ("master.cf", MASTER)):
            (folder / "config" / file).write_text(text.format(folder=folder, owner=owner, port=port))
            os.utime(folder / "config" / file, (0, 0))  # Postfix waits for a fresh file to settle
        command = [POSTFIX, "-c", folder / "config"]
        subprocess.run([*command, "start"], check=True)
        try:
            wait_until(lambda: _answers(port))
            yield port, folder / "mail"
        finally:
            subprocess.run([*command, "stop"], check=True)


def _answers(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
