"""Asks Shopify's Admin API. Its tokens and the addresses of its downloads are secret, so no error shows them."""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import requests
from requests.adapters import HTTPAdapter, Retry  # type: ignore[attr-defined]

from sender.core.errors import PickpostError, RefusedError
from sender.core.hosts import is_loopback
from sender.core.settings import Settings
from sender.core.text import one_line

VERSION = "2026-10"
SECONDS = 10, 120  # to connect, and for each part of an answer
RETRY = Retry(6, allowed_methods=None, status_forcelist=[429, 500, 502, 503, 504], backoff_factor=0.5, redirect=False)
PATIENCE_SECONDS, BULK_SECONDS = 600, 6 * 3600
BUSY = {"THROTTLED", "INTERNAL_SERVER_ERROR", "OPERATION_IN_PROGRESS", "LIMIT_REACHED"}
DENIED = "Give the app access to protected customer data, with names and addresses, as docs/shopify.md shows."


def source(name: str) -> str:
    return files("sender.tools.shopify").joinpath(name).read_text(encoding="utf-8")


def waits(seconds: float, what: str) -> Iterator[None]:
    """Goes round at once, and then after ever longer waits."""
    deadline, wait = time.monotonic() + seconds, 0.1
    while time.monotonic() < deadline:
        yield
        time.sleep(wait := min(2 * wait, 15))
    raise PickpostError(f"Shopify {what} for {seconds / 60:,.0f} minutes; try again later.")


class Api:
    def __init__(self, settings: Settings) -> None:
        settings.require(
            "shopify_store", *([] if settings.shopify_token else ["shopify_client_id", "shopify_client_secret"])
        )
        self._settings, self._root = settings, store_url(settings.shopify_store or "")
        self._token = settings.shopify_token.get_secret_value().strip() if settings.shopify_token else ""
        self._session = requests.Session()
        for scheme in "http://", "https://":
            self._session.mount(scheme, HTTPAdapter(max_retries=RETRY))

    def ask(self, name: str, **variables: Any) -> Any:
        """The data for the query in NAME.graphql."""
        for _ in waits(PATIENCE_SECONDS, "has been too busy"):
            answer = self._answer({"query": source(f"{name}.graphql"), "variables": variables})
            data, errors = answer.get("data") or {}, [*answer.get("errors", [])]
            errors += [
                error for each in data.values() if isinstance(each, dict) for error in each.get("userErrors", [])
            ]
            codes = {error.get("code") or error.get("extensions", {}).get("code") for error in errors}
            if not errors:
                return data
            if not codes <= BUSY:
                advice = f" {DENIED}" if "ACCESS_DENIED" in codes else ""
                raise RefusedError(f"Shopify refused the request: {one_line(errors[0].get('message'))[:300]}{advice}")

    def require_scopes(self, *wanted: str) -> None:
        held = {each["handle"] for each in self.ask("scopes")["currentAppInstallation"]["accessScopes"]}
        held |= {each.replace("write_", "read_") for each in held}
        if missing := [scope for scope in wanted if scope not in held]:
            why = " Without read_all_orders, Shopify shows only 60 days of orders." * ("read_all_orders" in missing)
            raise PickpostError(f"The Shopify app lacks the scope {', '.join(missing)}; add it to the app.{why}")

    def fetch_in_bulk(self, query: str, file: Path) -> None:
        """Writes the result as JSON Lines, in which a nested node names its `__parentId`."""
        operation = self.ask("start_bulk", query=query)["bulkOperationRunQuery"]["bulkOperation"]
        for _ in waits(BULK_SECONDS, "has not finished a bulk operation"):
            operation = self.ask("bulk", id=operation["id"])["bulkOperation"]
            if operation["status"] not in ("CREATED", "RUNNING"):
                break
        if operation["status"] != "COMPLETED":
            cause = operation["errorCode"] or operation["status"]
            raise PickpostError(
                f"Shopify's bulk operation ended as {cause}. {DENIED if 'DENIED' in cause else 'Try again.'}"
            )
        with file.open("wb") as written:
            if operation["url"]:  # there is none for an empty result
                with self._request("GET", operation["url"], stream=True) as download:
                    written.writelines(download.iter_content(2**20) if download.ok else ())
        with file.open("rb") as lines:
            if (count := sum(line.rstrip().endswith(b"}") for line in lines)) < int(operation["objectCount"]):
                raise PickpostError(f"Shopify's download has {count:,} of {operation['objectCount']} lines; try again.")

    def _answer(self, body: dict[str, Any]) -> Any:
        url = f"{self._root}/admin/api/{VERSION}/graphql.json"
        for is_renewed in False, True:
            if (is_renewed or not self._token) and not self._settings.shopify_token:
                self._token = self._new_token()
            with self._request("POST", url, json=body, headers={"X-Shopify-Access-Token": self._token}) as response:
                if response.status_code == 200:
                    return response.json()
                if response.status_code != 401:
                    break
        raise PickpostError(f"Shopify answers {response.status_code}; check shopify_store, and the app's access.")

    def _new_token(self) -> str:
        """It lasts a day, and is kept nowhere."""
        assert self._settings.shopify_client_secret
        form = {
            "grant_type": "client_credentials",
            "client_id": self._settings.shopify_client_id,
            "client_secret": self._settings.shopify_client_secret.get_secret_value(),
        }
        with self._request("POST", f"{self._root}/admin/oauth/access_token", data=form) as response:
            if response.status_code == 200 and (token := response.json().get("access_token")):
                return str(token)
        raise PickpostError(
            f"Shopify gives no token ({response.status_code}); check shopify_store, shopify_client_id and "
            "shopify_client_secret, and that the app is installed."
        )

    @contextmanager
    def _request(self, method: str, url: str, **options: Any) -> Iterator[requests.Response]:
        """A redirect would take the token along."""
        try:
            with self._session.request(method, url, timeout=SECONDS, allow_redirects=False, **options) as response:
                yield response
        except requests.RequestException as error:
            raise PickpostError(f"No usable answer from {urlsplit(url).hostname} ({type(error).__name__}).") from None


def store_url(store: str) -> str:
    """The secret goes only to Shopify, or to a trial server on this machine."""
    store = store.strip().lower().rstrip("/")
    if name := re.fullmatch(r"(?:https://)?([a-z0-9-]+)(\.myshopify\.com)?", store):
        return f"https://{name[1]}.myshopify.com"
    if (trial := re.fullmatch(r"https?://([\w.]+):\d+", store)) and is_loopback(trial[1]):
        return store
    raise PickpostError("Setting shopify_store must be the store's own address, such as corner-video.myshopify.com.")
