"""`tracer serve`."""

import webbrowser
from contextlib import suppress
from threading import Thread
from typing import Any

from tracer.cli.command import Arguments, Command
from tracer.cli.terminal import Terminal
from tracer.options import Options


def serve(_: Arguments, values: dict[str, Any], terminal: Terminal) -> int:
    from tracer.workbench.server import address, listen

    options = Options().with_values(values)
    with listen(options.port, terminal.lang) as server, suppress(KeyboardInterrupt):
        url = address(server.port) + (f"?lang={options.lang[0]}" if options.lang else "")
        terminal.say("workbench.serve.open", address=url)
        if not options.no_browser:  # some browsers do not return until they are closed
            Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        server.serve_forever()
    terminal.say("workbench.serve.stopped")
    return 0


COMMAND = Command("serve", "", serve)
