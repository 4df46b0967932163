"""A private Dovecot on loopback, with one user whose inbox is a Maildir."""

import getpass
import grp
import imaplib
import os
import pwd
import shutil
import subprocess
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import trustme

from tests.support.servers import SEARCH_PATH, free_port

DOVECOT = shutil.which("dovecot", path=SEARCH_PATH)
USER, PASSWORD = "picks@shop.example", 'pä"ss word'
TOKEN = "eyJ0" * 400

# In the words of Dovecot 2.3.
CONFIG = """
base_dir = {folder}/run
state_dir = {folder}/state
log_path = {folder}/log
protocols = imap
listen = 127.0.0.1
ssl_cert = <{folder}/server.pem
ssl_key = <{folder}/server.pem
auth_failure_delay = 0
default_login_user = {account}
default_internal_user = {account}
default_internal_group = {group}
first_valid_uid = 1
mail_location = maildir:{folder}/mail
auth_mechanisms = plain xoauth2
passdb {{
  driver = static
  mechanisms = xoauth2
  args = password={token}
}}
passdb {{
  driver = passwd-file
  mechanisms = plain
  args = {folder}/users
}}
userdb {{
  driver = static
  args = uid={account} gid={group} home={folder}
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {port}
  }}
  inet_listener imaps {{
    port = {tls_port}
  }}
}}
"""


@dataclass(frozen=True)
class ImapServer:
    port: int
    tls_port: int
    authority: Path  # of its certificate, which is for 127.0.0.1

    def connect(self):
        imap = imaplib.IMAP4("127.0.0.1", self.port, timeout=30)
        imap.authenticate("PLAIN", lambda _: f"\0{USER}\0{PASSWORD}".encode())
        return imap


@contextmanager
def running_imap():
    # Dovecot reads no mail as root, and its other account could not enter pytest's private folders.
    account = pwd.getpwnam("nobody" if os.getuid() == 0 else getpass.getuser())
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.chown(folder, account.pw_uid, account.pw_gid)
        server = ImapServer(free_port(), free_port(), folder / "authority.pem")
        authority = trustme.CA()
        authority.cert_pem.write_to_path(server.authority)
        authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(folder / "server.pem")
        (folder / "users").write_text(f"{USER}:{{PLAIN}}{PASSWORD}\n", encoding="utf-8")
        names = {"account": account.pw_name, "group": grp.getgrgid(account.pw_gid).gr_name}
        (folder / "dovecot.conf").write_text(CONFIG.format(folder=folder, token=TOKEN, **names, **vars(server)))
        process = subprocess.Popen([DOVECOT, "-F", "-c", folder / "dovecot.conf"])
        try:
            _wait_until_ready(server, process)
            yield server
        finally:
            process.terminate()
            process.wait()


def _wait_until_ready(server, process):
    deadline = time.monotonic() + 60
    while process.poll() is None and time.monotonic() < deadline:
        try:
            return server.connect().logout()
        except ConnectionRefusedError:
            time.sleep(0.1)
    raise RuntimeError("Dovecot did not start")
