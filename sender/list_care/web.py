"""What `sender serve` answers: unsubscribe, click, events and health. It works without the warehouse."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Semaphore
from typing import Any

from flask import Flask, Response, abort, request
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection, Engine, select
from sqlalchemy.exc import DBAPIError
from waitress.server import create_server
from werkzeug.datastructures import Headers
from werkzeug.exceptions import ServiceUnavailable

from sender.core.databases import first_line
from sender.core.errors import PickpostError
from sender.core.links import BUTTON, CLICK_PATH, REHEARSAL_KEY, UNSUBSCRIBE_PATH, Click, Links
from sender.core.settings import Settings
from sender.core.web_addresses import web_address
from sender.ledger.tables import deliveries, offers, picks, pushes
from sender.list_care.clicks import ClickRecorder
from sender.list_care.deliveries import Delivery, find_delivery, lock_delivery
from sender.list_care.pages import TAP_SHIELD, Pages
from sender.list_care.subscription import Subscription
from sender.list_care.webhooks import MAX_EVENT_BYTES, webhooks

SHOP_LANGUAGE = (
    select(pushes.c.language).where(pushes.c.language.is_not(None)).order_by(pushes.c.push_id.desc()).limit(1)
)
MAX_BODY_BYTES = 8 * 1024
MAX_HEADER_BYTES = 64 * 1024  # a browser sends the shop's cookies along
# A locked ledger holds the threads that wait for it, and the others must go on redirecting clicks.
THREADS, MOST_AT_THE_LEDGER = 32, 24
SAFETY_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'unsafe-inline'; img-src https: data:; frame-ancestors 'none'"
    ),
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
            max_request_body_size=(MAX_EVENT_BYTES if "webhooks" in app.blueprints else MAX_BODY_BYTES) + 1,
            max_request_header_size=MAX_HEADER_BYTES,
            channel_timeout=30,
            connection_limit=500,
        )
    except (OSError, ValueError) as error:
        raise PickpostError(f"Cannot listen on {host} port {port}: {error}. Choose another --host or --port.") from None
    announce(f"Serving unsubscribe and click links on {host} port {port}.")
    server.run()


class _Redirect(Response):
    """Werkzeug would write the address anew, and it must reach the shop as a dry run shows it."""

    def get_wsgi_headers(self, environ: dict[str, Any]) -> Headers:
        headers = super().get_wsgi_headers(environ)
        headers["Location"] = self.headers["Location"]
        return headers


def create_app(
    ledger: Engine,
    links: Links,
    pages: Pages | None = None,
    webhook_password: str = "",
    find_lost_url: Callable[[bytes], str | None] = lambda url_hash: None,
) -> Flask:
    app = Flask(__name__, static_folder=None)
    pages = pages or Pages(Settings.model_construct())
    clicks, places_at_the_ledger = ClickRecorder(ledger), Semaphore(MOST_AT_THE_LEDGER)

    @contextmanager
    def transaction() -> Iterator[Connection]:
        if not places_at_the_ledger.acquire(blocking=False):
            raise ServiceUnavailable
        try:
            with ledger.begin() as connection:
                yield connection
        finally:
            places_at_the_ledger.release()

    @app.errorhandler(ServiceUnavailable)
    @app.errorhandler(PickpostError)
    def try_again(_: Exception) -> Response:
        return Response(pages.render("unavailable"), 503, {"Retry-After": "60"})

    def real_delivery(connection: Connection, message_key: str) -> Delivery | None:
        """Ends the request with a page that says why, if the key is that of a rehearsal."""
        delivery = find_delivery(connection, message_key)
        pages.shop_language = connection.scalar(SHOP_LANGUAGE) or pages.shop_language
        if message_key == REHEARSAL_KEY or (delivery and delivery.environment != "prod"):
            abort(Response(pages.render("rehearsal")))
        return delivery

    with suppress(DBAPIError), ledger.connect() as connection:
        pages.shop_language = connection.scalar(SHOP_LANGUAGE) or pages.shop_language

    if webhook_password:
        app.register_blueprint(webhooks(transaction, webhook_password))

    @app.before_request
    def keep_readers_requests_small() -> None:
        if not request.blueprint and (request.content_length or 0) > MAX_BODY_BYTES:
            abort(413)

    @app.get("/health")
    def health() -> ResponseReturnValue:
        with transaction() as connection:
            connection.execute(select(deliveries.c.delivery_id).limit(1))
        return Response("pickpost", mimetype="text/plain")

    @app.route(f"/{UNSUBSCRIBE_PATH}/<token>", methods=["GET", "POST"])
    def unsubscribe(token: str) -> ResponseReturnValue:
        link = links.read_unsubscribe(token) or abort(404)
        with transaction() as connection:
            delivery = real_delivery(connection, link.message_key)
            if not (delivery or link.reader):
                abort(404)
            # Security gateways fetch every link in a mail, so only a POST acts.
            wish = _wish() if request.method == "POST" else None
            subscription = Subscription(
                connection, link, lock_delivery(connection, delivery) if delivery and wish else delivery
            )
            if wish:
                {"leave": subscription.leave, "pause": subscription.pause, "undo": subscription.undo}[wish]()
            has_left, until, can_undo, is_suppressed = subscription.standing()
        if has_left:
            name = "done" if wish == "leave" else "already"
        else:
            name = "paused" if until else "undone" if wish == "undo" and not is_suppressed else "confirm"
        language = delivery.language if delivery else None
        page = pages.render(name, language, email=subscription.email, until=until, can_undo=can_undo)
        return page + (TAP_SHIELD if wish else ""), 400 if request.method == "POST" and not wish else 200

    @app.get(f"/{CLICK_PATH}/<token>")
    def click(token: str) -> ResponseReturnValue:
        link = links.read_click(token) or abort(404)
        if not (url := link.url):
            with transaction() as connection:
                delivery = real_delivery(connection, link.message_key)
                url = _url_in_ledger(connection, delivery, link) if delivery else None
        if link.url_hash and not url:
            url = find_lost_url(link.url_hash)
        destination = web_address(url) or abort(404)
        if request.method == "GET":
            clicks.note(link)
        return _Redirect(status=302, headers={"Location": destination})

    @app.errorhandler(404)
    def unknown_link(_: Exception) -> ResponseReturnValue:
        return pages.render("unknown"), 404

    @app.errorhandler(DBAPIError)
    def ledger_is_away(error: DBAPIError) -> ResponseReturnValue:
        app.logger.error("The ledger failed: %s", first_line(error))
        return try_again(error)

    @app.after_request
    def add_safety_headers(response: Response) -> Response:
        response.headers.update(SAFETY_HEADERS)
        return response

    return app


def _wish() -> str | None:
    """RFC 8058's POST always leaves, whatever else it holds."""
    if b"One-Click" in request.get_data():
        return "leave"
    return request.form["wish"] if request.form.get("wish") in ("pause", "undo") else None


def _url_in_ledger(connection: Connection, delivery: Delivery, link: Click) -> str | None:
    if link.position == BUTTON:
        return connection.scalar(select(offers.c.link).where(offers.c.delivery_id == delivery.delivery_id))
    this_pick = (picks.c.delivery_id == delivery.delivery_id) & (picks.c.position == link.position)
    return connection.scalar(select(picks.c.url).where(this_pick))
