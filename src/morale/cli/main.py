"""The `morale` command. Each subcommand's module is imported only when it is run."""

import gc
import io
import re
import sys
from importlib import import_module

import click

from morale import __version__
from morale.base.refusal import Refusal
from morale.base.text import printable, unknown

_SECTIONS = {
    "With no set-up": ("quick", "demo roll odds rules"),
    "Setting up a battle": (
        "setup",
        "roster new add remove onward options battles use rename delete export import rescue",
    ),
    "Playing": (
        "play",
        "status next hit heal down rally set check call tempt correct undo redo log",
    ),
    "When to call": ("forecast", "advise simulate"),
    "From phones": ("serve", "serve"),
}
_MODULES = {name: module for module, names in _SECTIONS.values() for name in names.split()}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            if ctx.resilient_parsing:
                return None
            raise unknown("command", cmd_name, _MODULES)
        found = vars(import_module(f"morale.cli.{_MODULES[cmd_name]}")).values()
        return next(c for c in found if isinstance(c, click.Command) and c.name == cmd_name)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, (_, names) in _SECTIONS.items():
            commands = filter(None, (self.get_command(ctx, name) for name in names.split()))
            with formatter.section(title):
                formatter.write_dl([(f"{c.name:8}", c.get_short_help_str(66)) for c in commands])


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog="Each command's --help has an example. New here? Try: morale demo",
)
@click.version_option(__version__, prog_name="morale")
@click.pass_context
def morale(ctx: click.Context) -> None:
    """A morale referee for tabletop role-playing games and wargames."""
    if ctx.invoked_subcommand is None:
        click.echo(ctx.get_help())


def _option_for(field: str | None, arguments: list[str] | None) -> str:
    """Where the refusal is about one of the command's options, and it was not given: which."""
    typed = sys.argv[1:] if arguments is None else arguments
    if not field or not typed or typed[0] not in _MODULES or f"--{field}" in typed:
        return ""
    command = morale.get_command(click.Context(morale), typed[0])
    has_it = command and any(f"--{field}" in param.opts for param in command.params)
    return f" Give it with --{field}." if has_it else ""


def run(arguments: list[str] | None = None) -> int:
    """The exit status. Every refusal is one plain message on standard error."""
    try:
        status = morale.main(arguments, "morale", standalone_mode=False, windows_expand_args=False)
    except Refusal as refusal:
        message, status = f"{refusal}{_option_for(refusal.field, arguments)}", 1
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "morale"
        message, status = f"{error.format_message().rstrip('.')}. See {command} --help.", 2
        if "extra argument" in message:
            message += ' Words that belong together need quotes: "Viking 8".'
        elif re.search(r"option:? '?-\d", message):
            message = f"N cannot be negative. See {command} --help."
    except OSError as error:
        message, status = f"The output could not be written: {error.strerror}.", 1
    except click.Abort:
        message, status = "Stopped.", 130
    else:
        return status or 0
    click.echo(printable(message), err=True)
    return int(status)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a console may lack some name's letters
    gc.set_threshold(50_000)  # a long log is many small objects, none of them in a cycle
    sys.exit(run())
