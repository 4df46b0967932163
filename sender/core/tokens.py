"""Logs in with an OAuth token (XOAUTH2), which a command of the user's supplies."""

import re
import shlex
import subprocess
from base64 import b64encode
from dataclasses import dataclass, field

from pydantic import SecretStr

from sender.core.errors import PickpostError

TOKEN = re.compile(rb"[\w.~+/=!*$-]{1,16000}")
LONG_WORD = re.compile(rb"[\w.~+/=!*$-]{12,}")


@dataclass(frozen=True)
class TokenCommand:
    """Its arguments and all that it prints may be secret, so an error names only the setting."""

    setting: str
    arguments: list[str] = field(repr=False)
    seconds: float

    @classmethod
    def named(cls, setting: str, command: SecretStr | None, seconds: float) -> "TokenCommand | None":
        try:
            arguments = shlex.split(command.get_secret_value()) if command else []
        except ValueError:
            raise PickpostError(f"Setting {setting} has a quotation mark that is not closed.") from None
        return cls(setting, arguments, seconds) if arguments else None

    def run(self) -> str:
        try:
            finished = subprocess.run(
                self.arguments, stdin=subprocess.DEVNULL, capture_output=True, timeout=self.seconds, check=True
            )
        except subprocess.TimeoutExpired:
            trouble = f"did not finish in {self.seconds:g} seconds"
        except subprocess.CalledProcessError as error:
            trouble = f"ended with exit code {error.returncode}"
        except OSError as error:
            trouble = f"cannot be started ({error.strerror})"
        else:
            if TOKEN.fullmatch(token := finished.stdout.strip()):
                return token.decode()
            trouble = "must print the token and nothing else"
        raise PickpostError(f"The command in {self.setting} {trouble}; run it yourself, with no shell around it.")


class Xoauth2:
    """One attempt to log in."""

    def __init__(self, user: str, token: str) -> None:
        self._token = token
        self._proof = f"user={user}\x01auth=Bearer {token}\x01\x01"
        self._has_answered = False

    def __len__(self) -> int:
        return len(self._proof)

    def answer(self, challenge: bytes | None = None) -> str:
        """A second challenge is a refusal, which the server completes once it has had an empty answer."""
        answer, self._has_answered = "" if self._has_answered else self._proof, True
        return answer

    def removed_from(self, words: bytes) -> bytes:
        return without_secrets(words, self._proof, self._token)


def without_secrets(words: bytes, *secrets: str) -> bytes:
    """A server may repeat what it was sent, or the start of it, in base64 or decoded."""
    forms = [form for each in secrets if each for form in (b64encode(each.encode()), each.encode())]
    for form in forms:
        words = words.replace(form, b"...")
    return LONG_WORD.sub(lambda word: b"..." if word[0].strip(b".") in b" ".join(forms) else word[0], words)
