"""The command that starts the page."""

import sys

import click

from morale.cli import screen
from morale.cli.options import command
from morale.cli.saved import store
from morale.cli.screen import say


@command("serve", "", "--lan")
@click.option("--lan", is_flag=True, help="Let phones on the same network join.")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8066, metavar="N", help="Default: 8066."
)
@click.option("--no-browser", is_flag=True, help="Do not open the page.")
def serve(lan: bool, port: int, no_browser: bool, as_json: bool) -> None:
    """Play on a page, from a laptop and from phones."""
    import threading
    import webbrowser

    from morale.web.server import run

    def listening(url: str, shared: str | None) -> None:
        if as_json:
            screen.as_json({"url": url})
        else:
            click.echo(f"The host's link, which opens every battle:\n\n  {url}\n")
            if shared:
                say(f"Phones join at {shared}. Open a battle, and show its Seats.")
            elif lan:
                say("This computer is on no network, so phones cannot join.")
            else:
                say("Only this computer can reach the page. For phones, add --lan.")
            say("Ctrl-C stops it. Every action is saved as it happens.")
        sys.stdout.flush()
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()

    run(store(), lan, port, listening)
