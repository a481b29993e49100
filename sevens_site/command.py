"""The `sevens` command."""

import argparse
import errno
import gc
import math
import os
import socket
import subprocess
import sys
import threading

from django.core.management import execute_from_command_line
from django.utils.autoreload import DJANGO_AUTORELOAD_ENV

from sevens_site import environment, preflight
from sevens_site.backups import upkeep
from sevens_site.network import lan_addresses

# These may be the first thing run after installing, so they make a database if there is none.
SETTING_UP = {"runserver", "createsuperuser", "loaddata"}
# For these, a missing database means a wrong folder.
MAINTENANCE = {
    "changepassword",
    "clearsessions",
    "dumpdata",
    "rebuild_clubs",
    "rebuild_ratings",
    "tidy",
}
INSPECTION = {"backup", "dbshell", "flush", "inspectdb", "showmigrations"}  # and never migrate
ALLOWED_HOSTS = "SEVENS_ALLOWED_HOSTS"
EVERY_ADAPTER = {"0.0.0.0": "127.0.0.1", "::": "::1"}  # and this computer's own address there


def main() -> None:
    if len(sys.argv) > 1 and not sys.argv[1].startswith("-"):
        manage(sys.argv)
        return
    parser = argparse.ArgumentParser(
        prog="sevens",
        description="Serve the card game Sevens.",
        epilog="Django's management commands work too: sevens help",
    )
    parser.add_argument(
        "--host", default="127.0.0.1", help="0.0.0.0 serves your network too (default: %(default)s)"
    )
    parser.add_argument("--port", default=8000, type=_port, help="default: %(default)s")
    options = parser.parse_args()
    serve(options.host, options.port)


def manage(argv: list[str]) -> None:
    name = argv[1] if len(argv) > 1 else "help"
    if name == "runserver":
        os.environ.setdefault("SEVENS_DEBUG", "1")
    if name == "dumpdata" and not sys.flags.utf8_mode:
        # Django writes a dump in the locale's encoding, which on Windows cannot hold most names.
        script = f"from {__name__} import main; main()"
        sys.exit(subprocess.call([sys.executable, "-X", "utf8", "-c", script, *argv[1:]]))
    preflight.load_settings()
    if not {"-h", "--help"} & set(argv):
        _prepare_for(name)
    execute_from_command_line(argv)


def _prepare_for(name: str) -> None:
    if name in SETTING_UP | MAINTENANCE | INSPECTION:
        preflight.name_database(must_exist=name not in SETTING_UP)
    if name == "runserver" and DJANGO_AUTORELOAD_ENV not in os.environ:  # not in its child too
        preflight.become_the_server()
    if name in SETTING_UP | MAINTENANCE:
        preflight.migrate(loading=name == "loaddata")
    elif name == "migrate":
        preflight.copy_before_migrating()


def serve(host: str, port: int) -> None:
    port = _free_port(host, port)
    for_others = welcome_the_network(host, port)
    preflight.load_settings()
    preflight.reach_redis()
    preflight.become_the_server()
    preflight.migrate()
    threading.Thread(target=upkeep.keep_up, kwargs={"nightly": False}, daemon=True).start()

    from daphne.endpoints import build_endpoint_description_strings
    from daphne.server import Server, twisted_loop

    from games.live.startup import ensure_started
    from sevens_site.asgi import application

    def announce() -> None:
        if not server.listening_addresses:
            sys.exit(f"Cannot listen on {host}, port {port}.")
        address = _url(EVERY_ADAPTER.get(host, host), port)
        print(f"Sevens is ready at {address} (Ctrl+C stops it)", flush=True)
        if for_others:
            print(f"Phones and other computers on your network use {for_others}", flush=True)

    server = Server(
        application,
        # Twisted's own backlog of 50 drops connections when a whole school reconnects at once.
        endpoints=[f"{e}:backlog=4096" for e in build_endpoint_description_strings(host, port)],
        ready_callable=announce,
        ping_interval=math.inf,  # `doorway` times the pings
        ping_timeout=10,
        # Longer than a page waits, or a crowd that reconnects would be turned away for ever.
        websocket_handshake_timeout=20,
        # Pages only listen. The frame limit is on what comes in; the message limit goes both ways.
        websocket_max_message_size=256 * 1024,
        websocket_max_frame_size=1024,
        request_buffer_size=1024 * 1024,
    )
    starting = twisted_loop.create_task(ensure_started())  # not only at the first request
    # What is loaded by now lives for ever. Collecting stops every table, so the young are
    # collected in small batches, and the old, which are mostly open sockets, seldom.
    gc.freeze()
    gc.set_threshold(2000, 2, 400)
    server.run()
    starting.cancel()


def welcome_the_network(host: str, port: int) -> str:
    """Answer to the names that other devices will use. Returns the address to give them."""
    names = [f"[{host}]" if ":" in host else host]
    url = ""
    if host in EVERY_ADAPTER:
        addresses, machine = lan_addresses(), socket.gethostname().lower()
        names += [*addresses, machine, f"{machine}.local"]
        # Any name at all, unless a forged one could end up in a password-reset e-mail.
        if not environment.text("SEVENS_EMAIL_HOST") and not environment.text(ALLOWED_HOSTS):
            names.append("*")
        if addresses:
            url = os.environ.setdefault("SEVENS_PUBLIC_URL", _url(addresses[0], port))
    os.environ[ALLOWED_HOSTS] = " ".join([*environment.words(ALLOWED_HOSTS), *names])
    return url


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError("must be a number from 0 to 65535")
    return int(text)


def _free_port(host: str, port: int) -> int:
    """The port, if it can be listened on. Port 0 gives any free one."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        with socket.create_server((host, port), family=family) as trial:
            return int(trial.getsockname()[1])
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            sys.exit(f"Port {port} is already in use. Stop what uses it, or choose another --port.")
        sys.exit(f"Cannot listen on {host}, port {port}: {error.strerror}")
