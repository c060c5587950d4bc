"""Runs the real command in a fork of a process that has already loaded its libraries and kernels.

Loading takes several seconds, and a short list's build far less. Each run still has a process,
a working folder, an environment and standard streams of its own.
"""

import atexit
import gc
import os
import pickle
import pkgutil
import signal
import subprocess
import sys
import traceback
from contextlib import chdir, suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

WARM_UP = "cold cord card ward warm word worm wart cart care core cat cot dot dog act react trace"
PRELOADED = ("filelock", "jsonschema", "tqdm")


def run(arguments, input, cwd, before=""):
    """`before` is Python code to run in the process first."""
    server = _server()
    with TemporaryDirectory() as folder:
        streams = Path(folder, "out"), Path(folder, "err")
        request = arguments, Path(cwd or ".").absolute(), dict(os.environ), before, streams
        pickle.dump((request, input.encode()), server.stdin)
        server.stdin.flush()
        status = pickle.load(server.stdout)
        texts = (path.read_text("utf-8", "backslashreplace") for path in streams)
        return subprocess.CompletedProcess(arguments, status, *texts)


@cache
def _server():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    env = {**os.environ, "PYTHONUTF8": "1", "OPENBLAS_NUM_THREADS": "1", "WORDKILN_SALT": ""}
    server = subprocess.Popen([sys.executable, "-P", __file__], env=env, **pipes)
    atexit.register(server.communicate)
    return server


def _warm_up():
    """Load all that a command might, under the settings of a command's process."""
    import logging

    import wordkiln
    from wordkiln._base.processes import tune_for_builds

    tune_for_builds()
    own = (each.name for each in pkgutil.walk_packages(wordkiln.__path__, "wordkiln."))
    for module in (*PRELOADED, *own):
        with suppress(ModuleNotFoundError):  # A few need pandas, which a command cannot import.
            import_module(module)
    from wordkiln import _cli

    # Typer takes longer to set up a command's flags than most commands take to run.
    _cli.make_app, typer.main.get_command = cache(_cli.make_app), cache(typer.main.get_command)
    for name in typer.main.get_command(_cli.make_app()).commands:
        command = typer.main.get_command(_cli.make_app(name)).commands[name]
        command.make_context(name, [], resilient_parsing=True)
    logging.disable()
    with TemporaryDirectory() as folder, chdir(folder):
        Path("words.txt").write_text(WARM_UP.replace(" ", "\n"))
        wordkiln.build(dictionary="words.txt", days=1, count=1)
    logging.disable(logging.NOTSET)
    gc.freeze()


def _be_the_command(stdin, arguments, cwd, environment, before, streams):
    from wordkiln.__main__ import main

    os.dup2(stdin, 0)
    for number, path in enumerate(streams, 1):
        os.dup2(os.open(path, os.O_WRONLY | os.O_CREAT), number)
    sys.stdin, sys.argv[1:], status = os.fdopen(0, encoding="utf-8"), arguments, 1
    signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        os.chdir(cwd)
        os.environ.clear()
        os.environ.update(environment)
        exec(before, {})
        main()
    except SystemExit as ending:
        status = ending.code or 0
    except BaseException:
        traceback.print_exc()
    with suppress(OSError):
        sys.stdout.flush()
        sys.stderr.flush()
    return status


def _serve():
    os.fsync = lambda _: None  # As in conftest.py.
    _warm_up()
    requests = sys.stdin.buffer
    while requests.peek():
        request, input = pickle.load(requests)
        reading, writing = os.pipe()
        if not (child := os.fork()):
            try:
                os.close(writing)
                os._exit(_be_the_command(reading, *request))
            finally:
                os._exit(1)
        os.close(reading)
        with suppress(BrokenPipeError), os.fdopen(writing, "wb") as pipe:
            pipe.write(input)
        pickle.dump(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), sys.stdout.buffer)
        sys.stdout.flush()


if __name__ == "__main__":
    _serve()
