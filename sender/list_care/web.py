"""What `sender serve` answers: unsubscribe, click and health. It needs the ledger, and never the warehouse."""

from collections.abc import Callable
from pathlib import Path
from urllib.parse import urlsplit

from flask import Flask, Response, abort, make_response, redirect, render_template, request
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection, Engine, select
from sqlalchemy.exc import DBAPIError
from waitress.server import create_server
from werkzeug.urls import iri_to_uri

from sender.errors import PickpostError
from sender.ledger.suppressions import record_response, suppress
from sender.ledger.tables import deliveries, picks
from sender.links import CLICK_PATH, REHEARSAL_KEY, UNSUBSCRIBE_PATH, Links
from sender.list_care.deliveries import Delivery, count_responses, find_delivery, lock_delivery
from sender.warehouse import first_line

MAX_BODY_BYTES = 8 * 1024
MAX_HEADER_BYTES = 64 * 1024  # a browser sends the shop's cookies along
MAX_CLICKS_PER_PICK = 10  # so that replaying a link cannot fill the ledger
SAFETY_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",  # the address of the page is the reader's token
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}


def run_server(app: Flask, host: str, port: int, announce: Callable[[str], None]) -> None:
    """Serves until interrupted. `announce` is called once requests are taken."""
    try:
        server = create_server(
            app,
            host=host,
            port=port,
            ident=None,
            max_request_body_size=MAX_BODY_BYTES,
            max_request_header_size=MAX_HEADER_BYTES,
            channel_timeout=30,
            connection_limit=500,
        )
    except (OSError, ValueError) as error:
        raise PickpostError(f"Cannot listen on {host} port {port}: {error}. Choose another --host or --port.") from None
    announce(f"Serving unsubscribe and click links on {host} port {port}.")
    server.run()


def create_app(ledger: Engine, links: Links, shop_name: str = "") -> Flask:
    app = Flask(__name__, static_folder=None, template_folder=".")
    app.jinja_env.globals["shop_name"] = shop_name

    @app.get("/health")
    def health() -> ResponseReturnValue:
        with ledger.connect() as connection:
            connection.execute(select(deliveries.c.delivery_id).limit(1))
        return Response("pickpost", mimetype="text/plain")

    @app.route(f"/{UNSUBSCRIBE_PATH}/<token>", methods=["GET", "POST"])
    def unsubscribe(token: str) -> ResponseReturnValue:
        message_key = links.read_unsubscribe(token) or abort(404)
        with ledger.begin() as connection:
            delivery = _real_delivery(connection, message_key)
            # Security gateways fetch every link in a mail, so only RFC 8058's POST acts, as our button sends it.
            if request.method != "POST":
                return _page("confirm")
            if b"One-Click" not in request.get_data():
                return _page("confirm", 400)
            _unsubscribe(connection, delivery)
        return _page("done")

    @app.get(f"/{CLICK_PATH}/<token>")
    def click(token: str) -> ResponseReturnValue:
        message_key, position = links.read_click(token) or abort(404)
        with ledger.connect() as connection:
            delivery = _real_delivery(connection, message_key)
            url = _url_of_pick(connection, delivery, position)
        if request.method == "GET":
            try:
                _record_click(ledger, delivery, position)
            except DBAPIError as error:  # the reader still gets to the shop
                app.logger.error("A click was not recorded: %s", first_line(error))
        return redirect(url)

    @app.errorhandler(404)
    def unknown_link(_: Exception) -> ResponseReturnValue:
        return _page("unknown", 404)

    @app.errorhandler(DBAPIError)
    def ledger_is_away(error: DBAPIError) -> ResponseReturnValue:
        app.logger.error("The ledger failed: %s", first_line(error))
        return _page("unavailable", 503), {"Retry-After": "60"}

    @app.before_request
    def reopen_sqlite_file() -> None:
        # A kept connection would go on writing to a file that has been deleted, or replaced by a backup.
        if ledger.name == "sqlite":
            ledger.dispose()
            if not Path(ledger.url.database or "").exists():
                app.logger.error("The ledger's file is gone; restore it.")
                abort(_page("unavailable", 503))

    @app.after_request
    def add_safety_headers(response: Response) -> Response:
        response.headers.update(SAFETY_HEADERS)
        return response

    return app


def _page(name: str, status: int = 200) -> Response:
    return make_response(render_template("page.html", page=name), status)


def _real_delivery(connection: Connection, message_key: str) -> Delivery:
    """Ends the request with a page that says why, unless the key is that of a customer's mail."""
    if message_key == REHEARSAL_KEY:
        abort(_page("rehearsal"))
    delivery = find_delivery(connection, message_key) or abort(404)
    if delivery.environment != "prod":
        abort(_page("rehearsal"))
    return delivery


def _unsubscribe(connection: Connection, delivery: Delivery) -> None:
    delivery = lock_delivery(connection, delivery)
    if delivery.email:  # a forgotten reader has none, and is suppressed already
        suppress(connection, delivery.email, "unsubscribe")
    if not count_responses(connection, delivery, "unsubscribe"):
        record_response(connection, delivery.delivery_id, "unsubscribe")


def _url_of_pick(connection: Connection, delivery: Delivery, position: int) -> str:
    this_pick = (picks.c.delivery_id == delivery.delivery_id) & (picks.c.position == position)
    url: str | None = connection.scalar(select(picks.c.url).where(this_pick))
    return url if url and _is_web_address(url) else abort(404)


def _is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(iri_to_uri(url))
    except ValueError:
        return False
    return url.isprintable() and parts.scheme in ("http", "https") and bool(parts.hostname)


def _record_click(ledger: Engine, delivery: Delivery, position: int) -> None:
    with ledger.begin() as connection:
        lock_delivery(connection, delivery)
        if count_responses(connection, delivery, "click", position) < MAX_CLICKS_PER_PICK:
            record_response(connection, delivery.delivery_id, "click", position)
