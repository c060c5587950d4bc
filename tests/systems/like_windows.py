"""The rules in which Windows differs, to run before the command. They need Linux's /proc.

A folder cannot be opened, an open file cannot be moved or removed, some names are illegal, text
files default to cp1252 and CRLF, and the calls that only Unix has are missing.
"""

import builtins
import errno
import io
import os
import re
import sys
from pathlib import Path

UNIX_MODULES = ("readline", "termios", "resource", "pwd", "grp")
UNIX_CALLS = ("sched_getaffinity", "fchmod", "chown", "fchown", "getuid", "geteuid", "mkfifo")
ILLEGAL_NAME = re.compile(r'[<>:"|?*\\]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)', re.IGNORECASE)
HOME = Path.cwd()
plain_open = io.open


def denied(path):
    return PermissionError(errno.EACCES, "Permission denied", str(path))


def windows_open(file, mode="r", buffering=-1, encoding=None, errors=None, newline=None, *a, **k):
    if isinstance(file, str | Path) and "opener" not in k:
        if Path(file).is_dir():
            raise denied(file)
        if ILLEGAL_NAME.search(Path(file).name):
            raise OSError(errno.EINVAL, "Invalid argument", str(file))
    if "b" not in mode:
        encoding = "cp1252" if encoding in (None, "locale") else encoding
        newline = "\r\n" if newline is None and "r" not in mode else newline
    return plain_open(file, mode, buffering, encoding, errors, newline, *a, **k)


def refuse_files_in_use(event, arguments):
    if event in ("os.rename", "os.remove"):
        in_use = {os.path.realpath(link) for link in Path("/proc/self/fd").iterdir()}
        for name in arguments[: 2 if event == "os.rename" else 1]:
            path = Path(os.fsdecode(name)).resolve()
            # filelock has code of its own for each system.
            if str(path) in in_use and path.is_relative_to(HOME) and path.name != "lock":
                raise denied(path)


def be_windows():
    # Libraries that ask which system this is would be told Linux, so they load first.
    import filelock  # noqa: F401
    import matplotlib.figure  # noqa: F401
    import numba  # noqa: F401
    import pandas  # noqa: F401
    import platformdirs  # noqa: F401

    sys.modules.update(dict.fromkeys(UNIX_MODULES))
    for call in UNIX_CALLS:
        delattr(os, call)
    io.open = builtins.open = windows_open
    sys.addaudithook(refuse_files_in_use)
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="cp1252", newline="\r\n")
