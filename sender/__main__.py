"""Where `sender` and `python -m sender` begin. It imports nothing before it can answer Ctrl-C in one line."""

import os
import signal
from types import FrameType

INTERRUPTED, WORDS = 130, b"Error: Interrupted. Nothing is lost; run the command again to go on.\n"


def main() -> None:
    is_interrupted = False

    def leave(*_: object) -> None:
        os.write(2, WORDS)
        os._exit(INTERRUPTED)

    def unwind(number: int, frame: FrameType | None) -> None:
        nonlocal is_interrupted
        is_interrupted = True
        # An exception in an import or a finalizer is swallowed or garbled.
        while frame:
            if "importlib" in frame.f_code.co_filename or frame.f_code.co_name == "__del__":
                leave()
            frame = frame.f_back
        raise KeyboardInterrupt

    if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:
        signal.signal(signal.SIGINT, unwind)
    try:
        from sender import cli

        cli.main()
    finally:
        if is_interrupted:  # whatever a library has made of the exception
            leave()


if __name__ == "__main__":
    main()
