"""A made-up Shopify store, which gives its three exports and answers as the Admin API on loopback."""

import json
import re
import threading
from contextlib import contextmanager
from datetime import datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs
from zoneinfo import ZoneInfo

from graphql import parse
from graphql.utilities import value_from_ast_untyped

CLIENT_ID, CLIENT_SECRET, SIGNATURE = "an-app", "shpss_client-secret-4410", "signature-of-a-download"
ZONE, LONG_AGO = "America/New_York", "2027-01-05T15:00:00Z"
SCOPES = ("read_customers", "read_orders", "read_all_orders", "read_products", "read_locales", "read_translations")


def connection(nodes):
    return {"edges": [{"node": node} for node in nodes]}


def nodes_of(connection):
    return [edge["node"] for edge in connection["edges"]]


def money(amount):
    return {"shopMoney": {"amount": f"{amount:.2f}"}}


def number_of(node):
    return int(node["id"].rpartition("/")[2])


class Store:
    """Each thing is kept as the API has it. `changed_at` is the date of whatever is made next."""

    def __init__(self):
        self.customers, self.products, self.orders, self.checkouts = {}, {}, {}, {}
        self.changed_at, self.scopes, self.locales, self.has_password = LONG_AGO, [*SCOPES], ["en"], False

    def _node(self, kind, number, **fields):
        return {"id": f"gid://shopify/{kind}/{number}", "updatedAt": self.changed_at, **fields}

    def customer(self, number, name, state="SUBSCRIBED", since=LONG_AGO, locale="en"):
        address = {"emailAddress": f"{name}@example.com", "marketingState": state, "marketingUpdatedAt": since}
        known = {"firstName": name.title(), "lastName": "Ørn", "locale": locale, "tags": [], "createdAt": LONG_AGO}
        self.customers[number] = self._node("Customer", number, **known, numberOfOrders=0, defaultEmailAddress=address)

    def product(self, number, title, kind, *variants, status="ACTIVE", **translations):
        """A variant is (option, price, quantity), and a translation a dict by Shopify's keys."""
        handle = title.lower().replace(" ", "-")
        picture = {"url": f"https://cdn.shopify.com/s/files/{handle}.jpg?v=1"}
        self.products[number] = self._node(
            "Product",
            number,
            **{"handle": handle, "title": title, "descriptionHtml": f'<p>All about "{title}",\nand more.</p>'},
            **{"vendor": "Kiln", "productType": kind, "tags": ["a", "b"], "isGiftCard": False, "category": None},
            **{"status": status, "publishedAt": "2026-01-05T15:00:00Z"},
            featuredMedia={"__typename": "MediaImage", "preview": {"image": picture}},
            translations=lambda _, locale, **defaults: [
                {"locale": locale, "key": key, "value": value} for key, value in translations.get(locale, {}).items()
            ],
            variants=connection(
                self._node("ProductVariant", number * 100 + n, sku=f"{number}-{n}", price=f"{price:.2f}")
                | {"selectedOptions": [{"value": option}], "compareAtPrice": None, "unitPriceMeasurement": None}
                | {"inventoryQuantity": quantity, "inventoryPolicy": "DENY"}
                | {"inventoryItem": {"tracked": True, "requiresShipping": True}}
                for n, (option, price, quantity) in enumerate(variants or [("Default Title", 10, 5)])
            ),
        )

    def _line(self, kind, number, product):
        variant = nodes_of(self.products[product]["variants"])[0]
        title, option = self.products[product]["title"], variant["selectedOptions"][0]["value"]
        name = title if option == "Default Title" else f"{title} - {option}"
        return self._node(kind, number, name=name, title=title, variantTitle=option, sku=variant["sku"], quantity=1) | {
            "product": {"id": self.products[product]["id"]},
            "originalUnitPriceSet": money(float(variant["price"])),
            "totalDiscountSet": money(0),
        }

    def order(self, number, customer, *products, at=LONG_AGO, status="PAID", refunded=0, cancelled_at=None):
        buyer = self.customers[customer]
        buyer["numberOfOrders"] += number not in self.orders
        lines = [self._line("LineItem", number * 100 + n, product) for n, product in enumerate(products)]
        lines = [line | {"currentQuantity": 1} for line in lines]
        total = sum(float(line["originalUnitPriceSet"]["shopMoney"]["amount"]) for line in lines)
        self.orders[number] = self._node(
            "Order",
            number,
            **{"name": f"#{number}", "email": buyer["defaultEmailAddress"]["emailAddress"], "test": False},
            **{"customer": {"id": buyer["id"]}, "processedAt": at, "cancelledAt": cancelled_at, "tags": []},
            **{"displayFinancialStatus": status, "displayFulfillmentStatus": "UNFULFILLED", "sourceName": "web"},
            **{"paymentGatewayNames": ["shopify_payments"], "currencyCode": "USD", "lineItems": connection(lines)},
            **{"subtotalPriceSet": money(total), "totalRefundedSet": money(refunded)},
            **{"edited": False, "currentSubtotalPriceSet": money(total - refunded)},
        )

    def remove_first_line(self, number, *, is_refunded):
        """As staff do who edit the order."""
        first, *others = nodes_of(self.orders[number]["lineItems"])
        first["currentQuantity"] = 0
        total = sum(float(line["originalUnitPriceSet"]["shopMoney"]["amount"]) for line in others)
        self.orders[number]["totalRefundedSet"] = first["originalUnitPriceSet"] if is_refunded else money(0)
        self.orders[number] |= {"edited": True, "currentSubtotalPriceSet": money(total), "updatedAt": self.changed_at}

    def checkout(self, number, customer, product, at):
        self.checkouts[number] = self._node(
            "AbandonedCheckout",
            number,
            **{"name": f"#{number}", "createdAt": at, "customer": self.customers[customer]},
            abandonedCheckoutUrl=f"https://tea.example/checkouts/{number}/recover",
            lineItems=connection([self._line("AbandonedCheckoutLineItem", number * 100, product)]),
        )

    def exports(self):
        """The rows of each export, by its table."""

        def local(moment):
            utc = moment and datetime.fromisoformat(moment.replace("Z", "+00:00"))
            return utc and f"{utc.astimezone(ZoneInfo(ZONE)):%Y-%m-%d %H:%M:%S %z}"

        customers = [
            {"Customer ID": f"'{number}", "First Name": each["firstName"], "Last Name": each["lastName"]}
            | {"Email": each["defaultEmailAddress"]["emailAddress"], "Total Orders": each["numberOfOrders"]}
            | {
                "Accepts Email Marketing": "yes"
                if each["defaultEmailAddress"]["marketingState"] == "SUBSCRIBED"
                else "no"
            }
            for number, each in self.customers.items()
        ]
        products = [
            {"Handle": each["handle"], "Option1 Value": variant["selectedOptions"][0]["value"]}
            | {"Variant SKU": variant["sku"], "Variant Price": variant["price"], "Variant Inventory Policy": "deny"}
            | {"Variant Inventory Tracker": "shopify", "Variant Inventory Qty": variant["inventoryQuantity"]}
            | (
                {"Title": each["title"], "Body (HTML)": each["descriptionHtml"], "Vendor": each["vendor"]}
                | {"Type": each["productType"], "Tags": "a, b", "Published": "true", "Status": each["status"].lower()}
                | {"Image Src": each["featuredMedia"]["preview"]["image"]["url"]}
                if n == 0
                else {}
            )
            for each in self.products.values()
            for n, variant in enumerate(nodes_of(each["variants"]))
        ]
        orders = [
            {"Name": each["name"], "Email": each["email"], "Created at": local(each["processedAt"])}
            | {"Lineitem quantity": 1, "Lineitem name": line["name"], "Lineitem sku": line["sku"]}
            | {"Lineitem price": line["originalUnitPriceSet"]["shopMoney"]["amount"]}
            | (
                {"Id": number, "Financial Status": each["displayFinancialStatus"].lower(), "Currency": "USD"}
                | {"Subtotal": each["subtotalPriceSet"]["shopMoney"]["amount"]}
                | {"Refunded Amount": each["totalRefundedSet"]["shopMoney"]["amount"]}
                | {"Cancelled at": local(each["cancelledAt"])}
                if n == 0
                else {}
            )
            for number, each in self.orders.items()
            for n, line in enumerate(nodes_of(each["lineItems"]))
        ]
        return {"shopify_customers": customers, "shopify_products": products, "shopify_orders": orders}

    def root(self):
        """The fields of Shopify's QueryRoot that are about the store."""

        def searched(things):
            def search(_, query="", **defaults):
                terms = [re.fullmatch(r"(created|updated)_at:>='(.*)'", term) for term in query.split(" AND ") if term]
                return connection(each for each in things.values() if all(each[f"{t[1]}At"] >= t[2] for t in terms))

            return search

        localization = {"defaultLocale": "en", "alternateLocales": self.locales[1:]}
        return {
            **{name: searched(getattr(self, name)) for name in ("customers", "products", "orders")},
            "abandonedCheckouts": searched(self.checkouts),
            "currentAppInstallation": {"accessScopes": [{"handle": scope} for scope in self.scopes]},
            "shop": {"myshopifyDomain": "tea.myshopify.com", "ianaTimezone": ZONE, "currencyCode": "USD"}
            | {"primaryDomain": {"url": "https://tea.example", "localization": localization}},
            "shopLocales": [{"locale": locale, "primary": locale == "en"} for locale in self.locales],
            "onlineStore": {"passwordProtection": {"enabled": self.has_password}},
        }


def answer(value, selection, variables=None):
    """Just the fields that a query asks for."""
    if value is None or selection is None:
        return value
    if isinstance(value, list):
        return [answer(each, selection, variables) for each in value]
    fields = {}
    for field in selection.selections:
        found = value[field.name.value]
        if callable(found):
            found = found(
                None, **{a.name.value: value_from_ast_untyped(a.value, variables) for a in field.arguments or ()}
            )
        fields[(field.alias or field.name).value] = answer(found, field.selection_set, variables)
    return fields


def json_lines(node, parent=None):
    """As a bulk operation writes them: each node of a connection on a line of its own."""
    nested = {name: value for name, value in node.items() if isinstance(value, dict) and "edges" in value}
    if "id" in node:
        yield json.dumps({name: node[name] for name in node if name not in nested} | (parent or {})) + "\n"
    for each in (each for value in nested.values() for each in nodes_of(value)):
        yield from json_lines(each, {"__parentId": node["id"]} if "id" in node else None)


class Admin(ThreadingHTTPServer):
    """`mishap(what)` sees each query and download first. It may return a status and a body to answer with."""

    def __init__(self, store):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.store, self.url, self.mishap = store, f"http://127.0.0.1:{self.server_port}", lambda what: None
        self.tokens, self.queries, self.results, self.unsubscribed = [], [], [], []

    def settings(self):
        return {"shopify_store": self.url, "shopify_client_id": CLIENT_ID, "shopify_client_secret": CLIENT_SECRET}

    def ask(self, query, variables=None):
        self.queries.append(query)
        actions = {
            "bulkOperationRunQuery": self._start,
            "bulkOperation": self._operation,
            "customerEmailMarketingConsentUpdate": self._set_consent,
        }
        return answer(self.store.root() | actions, parse(query).definitions[0].selection_set, variables)

    def _start(self, _, query, groupObjects):
        self.results.append([*json_lines(self.ask(query))])
        return {"bulkOperation": {"id": f"gid://shopify/BulkOperation/{len(self.results)}"}, "userErrors": []}

    def _operation(self, _, id):
        lines = self.results[(number := number_of({"id": id})) - 1]
        url = f"{self.url}/{number}?{SIGNATURE}" if lines else None
        return {"id": id, "status": "COMPLETED", "errorCode": None, "objectCount": str(len(lines)), "url": url}

    def _set_consent(self, _, input):
        number, consent = number_of({"id": input["customerId"]}), input["emailMarketingConsent"]
        if number not in self.store.customers:
            return {"userErrors": [{"code": "INVALID", "message": "Customer not found"}]}
        self.unsubscribed.append(number)
        self.store.customers[number]["defaultEmailAddress"] |= {
            "marketingState": consent["marketingState"],
            "marketingUpdatedAt": consent["consentUpdatedAt"],
        }
        return {"userErrors": []}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        assert "X-Shopify-Access-Token" not in self.headers
        lines = self.server.results[int(self.path[1:].partition("?")[0]) - 1]
        self._send(*self.server.mishap(f"download {lines[0]}") or (200, "".join(lines)))

    def do_POST(self):
        admin, body = self.server, self.rfile.read(int(self.headers["Content-Length"])).decode()
        if self.path == "/admin/oauth/access_token":
            login = {"grant_type": ["client_credentials"], "client_id": [CLIENT_ID], "client_secret": [CLIENT_SECRET]}
            if parse_qs(body) != login:
                return self._send(400, {"error": "invalid_client"})
            admin.tokens.append(f"shpat_token-{len(admin.tokens)}")
            return self._send(200, {"access_token": admin.tokens[-1], "expires_in": 86399})
        if mishap := admin.mishap(body):
            return self._send(*mishap)
        if self.headers["X-Shopify-Access-Token"] not in admin.tokens[-1:]:
            return self._send(401, {"errors": "Invalid API key or access token"})
        self._send(200, {"data": admin.ask(**json.loads(body))})

    def _send(self, status, body):
        content = (body if isinstance(body, str) else json.dumps(body)).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


@contextmanager
def running_admin(store):
    with Admin(store) as admin:
        threading.Thread(target=admin.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield admin
        finally:
            admin.shutdown()


def tea_shop():
    store = Store()
    store.locales.append("de")
    kinds = ["Tea"] * 5 + ["Pots"] * 3
    for number, title in enumerate(["Assam", "Sencha", "Jasmine", "Oolong", "Mate", "Iron pot", "Clay pot", "Cup"], 1):
        variants = [("100 g", 6, 0), ("250 g", 12, 4), ("1 kg", 40, 4)] if title == "Assam" else []
        german = {"title": f"{title} auf Deutsch", "handle": f"ware-{number}", "product_type": "Tee"}
        store.product(number, title, kinds[number - 1], *variants, de=german if number < 6 else {})
    store.product(9, "Sold out", "Tea", ("Default Title", 10, 0))
    store.product(10, "Draft", "Tea", status="DRAFT")
    for number, name in enumerate(["ada", "bea", "cy", "dan"], 1):
        store.customer(number, name)
    store.customer(5, "left", "UNSUBSCRIBED")
    store.customer(6, "unconfirmed", "PENDING")
    store.order(1001, 1, 1, 2, at="2027-01-06T02:30:00Z")
    store.order(1002, 2, 2, 3, refunded=4, status="PARTIALLY_REFUNDED")
    store.order(1003, 3, 6, status="PENDING")
    store.order(1004, 3, 7, cancelled_at=LONG_AGO)
    store.order(1005, 5, 2, 4, 9)
    return store
