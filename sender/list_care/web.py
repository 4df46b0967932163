"""What `sender serve` answers: unsubscribe, click and health. It needs the ledger, and never the warehouse."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Semaphore
from urllib.parse import urlsplit

from flask import Flask, Response, abort, make_response, redirect, render_template, request
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection, Engine, select
from sqlalchemy.exc import DBAPIError
from waitress.server import create_server
from werkzeug.urls import iri_to_uri

from sender.core.databases import first_line
from sender.core.errors import PickpostError
from sender.core.links import CLICK_PATH, REHEARSAL_KEY, UNSUBSCRIBE_PATH, Click, Links, Unsubscribe
from sender.ledger.suppressions import record_response, suppress
from sender.ledger.tables import deliveries, picks
from sender.list_care.clicks import ClickRecorder
from sender.list_care.deliveries import Delivery, count_responses, find_delivery, lock_delivery

MAX_BODY_BYTES = 8 * 1024
MAX_HEADER_BYTES = 64 * 1024  # a browser sends the shop's cookies along
# A locked ledger holds the threads that wait for it, and the others must go on redirecting clicks.
THREADS, MOST_AT_THE_LEDGER = 32, 24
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
            threads=THREADS,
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

    clicks, places_at_the_ledger = ClickRecorder(ledger), Semaphore(MOST_AT_THE_LEDGER)

    @contextmanager
    def transaction() -> Iterator[Connection]:
        if not places_at_the_ledger.acquire(blocking=False):
            abort(_try_again())
        try:
            with ledger.begin() as connection:
                yield connection
        finally:
            places_at_the_ledger.release()

    @app.get("/health")
    def health() -> ResponseReturnValue:
        with transaction() as connection:
            connection.execute(select(deliveries.c.delivery_id).limit(1))
        return Response("pickpost", mimetype="text/plain")

    @app.route(f"/{UNSUBSCRIBE_PATH}/<token>", methods=["GET", "POST"])
    def unsubscribe(token: str) -> ResponseReturnValue:
        link = links.read_unsubscribe(token) or abort(404)
        with transaction() as connection:
            delivery = _real_delivery(connection, link.message_key)
            if not (delivery or link.reader):
                abort(404)
            # Security gateways fetch every link in a mail, so only RFC 8058's POST acts, as our button sends it.
            if request.method != "POST":
                return _page("confirm")
            if b"One-Click" not in request.get_data():
                return _page("confirm", 400)
            _unsubscribe(connection, delivery, link)
        return _page("done")

    @app.get(f"/{CLICK_PATH}/<token>")
    def click(token: str) -> ResponseReturnValue:
        link = links.read_click(token) or abort(404)
        if not (url := link.url):
            with transaction() as connection:
                url = _url_in_ledger(connection, link)
        if not (url and _is_web_address(url)):
            abort(404)
        if request.method == "GET":
            clicks.note(link)
        return redirect(url)

    @app.errorhandler(404)
    def unknown_link(_: Exception) -> ResponseReturnValue:
        return _page("unknown", 404)

    @app.errorhandler(DBAPIError)
    def ledger_is_away(error: DBAPIError) -> ResponseReturnValue:
        app.logger.error("The ledger failed: %s", first_line(error))
        return _try_again()

    @app.after_request
    def add_safety_headers(response: Response) -> Response:
        response.headers.update(SAFETY_HEADERS)
        return response

    return app


def _page(name: str, status: int = 200) -> Response:
    return make_response(render_template("page.html", page=name), status)


def _try_again() -> Response:
    page = _page("unavailable", 503)
    page.headers["Retry-After"] = "60"
    return page


def _real_delivery(connection: Connection, message_key: str) -> Delivery | None:
    """Ends the request with a page that says why, if the key is that of a rehearsal."""
    delivery = find_delivery(connection, message_key)
    if message_key == REHEARSAL_KEY or (delivery and delivery.environment != "prod"):
        abort(_page("rehearsal"))
    return delivery


def _unsubscribe(connection: Connection, delivery: Delivery | None, link: Unsubscribe) -> None:
    if delivery:
        delivery = lock_delivery(connection, delivery)
        if delivery.email:  # a forgotten reader has none, and is suppressed already
            suppress(connection, delivery.email, "unsubscribe", delivery.customer_id)
        if not count_responses(connection, delivery, "unsubscribe"):
            record_response(connection, delivery.delivery_id, "unsubscribe")
    elif link.reader:  # a restore has lost the delivery
        suppress(connection, link.reader.email, "unsubscribe", link.reader.customer_id)


def _url_in_ledger(connection: Connection, link: Click) -> str | None:
    delivery = _real_delivery(connection, link.message_key) or abort(404)
    this_pick = (picks.c.delivery_id == delivery.delivery_id) & (picks.c.position == link.position)
    return connection.scalar(select(picks.c.url).where(this_pick))


def _is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(iri_to_uri(url))
    except ValueError:
        return False
    return url.isprintable() and parts.scheme in ("http", "https") and bool(parts.hostname)
