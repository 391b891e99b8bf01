"""The command line: wiring, and how a run ends."""

import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any, NoReturn

import click

from advisor.cli.advise import advise
from advisor.cli.signals import clean_stop
from advisor.model.errors import InputError

_SUBCOMMANDS = ("rules", "explain", "post", "schema", "tune")  # each is in the module of its name
_REUSED_BYTES = 6 << 20
_UNUSABLE = 2
_INTERRUPTED = 130
_PIPE_CLOSED = 141


def run() -> NoReturn:
    """The entry point, with settings that suit only a process of our own."""
    # Nothing here multiplies matrices, and a pool of BLAS threads costs more than reading a small log.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    os.environ["NUMPY_MADVISE_HUGEPAGE"] = "0"  # half-used huge pages only add to the peak
    gc.set_threshold(200_000)  # imports make many objects and no garbage
    bytes(
        _REUSED_BYTES
    )  # glibc keeps freed blocks up to the largest so far, and pages in no new ones for them
    try:
        with clean_stop():
            main()
    finally:
        gc.freeze()  # spares the last collection, at exit


class _Gcadvise(click.Command):
    """Unlike a `click.Group`, it takes any first word that names no command for a log."""

    def make_context(
        self, info_name: str | None, args: list[str], parent: click.Context | None = None, **extra: Any
    ) -> click.Context:
        if args and args[0] in _SUBCOMMANDS:
            command: click.Command = getattr(import_module(f"{__name__}.{args[0]}"), args[0])
            return command.make_context(f"{info_name} {args[0]}", args[1:], parent, **extra)
        return advise.make_context(info_name, args, parent, **extra)

    def invoke(self, ctx: click.Context) -> None:
        """click would end both of these with 1, which means that a gate failed."""
        try:
            ctx.command.invoke(ctx)
        except BrokenPipeError:
            _drop_output()
            ctx.exit(_PIPE_CLOSED)
        except KeyboardInterrupt:
            _fail("interrupted; the report was not finished", _INTERRUPTED)


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    if sys.stdout is None:
        _fail("standard output is closed; to discard the report, send it to /dev/null")
    try:
        _Gcadvise(None).main(arguments, "gcadvise")
    except InputError as error:
        _fail(str(error))
    except OSError as error:
        _drop_output()
        _fail(f"{error.filename or 'cannot write'}: {error.strerror or error}")
    except MemoryError:
        _fail("out of memory; give fewer logs at once")
    except Exception as error:
        if os.environ.get("GCADVISE_DEBUG"):
            raise
        _fail(
            f"internal error, please report it ({type(error).__name__}: {error}); GCADVISE_DEBUG=1 shows where"
        )


def _drop_output() -> None:
    """Or Python would try to flush it again on its way out, and print a traceback."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)


def _fail(message: str, status: int = _UNUSABLE) -> NoReturn:
    one_line = "".join(letter if letter.isprintable() else " " for letter in message)
    click.echo(f"gcadvise: {one_line}", err=True)
    sys.exit(status)
