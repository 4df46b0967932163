"""Times a whole build on a made-up WooCommerce shop, beside the same rows as `shop: tables`, on a private MariaDB.

python -m benchmarks.woocommerce hpos 1000000     the storage (hpos or posts), and how many order lines
"""

import argparse
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from threading import Event

from benchmarks.scale import BUILD, SERVER_OPTIONS, measure
from tests.support.servers import running_server
from tests.support.shop import Shop
from tests.support.woocommerce import NEWS, TABLES, WooCommerce

PRODUCTS, LINES_PER_ORDER, LINES_PER_CUSTOMER, ACCOUNTS_IN_TEN = 2000, 3, 10, 7
# Rows of meta that the mapping has to read past, as many as the real software writes.
OTHER_META = {"product": 16, "user": 28, "order": 28, "line": 6}


def fill(store: WooCommerce, lines: int) -> None:
    people, orders = lines // LINES_PER_CUSTOMER, lines // LINES_PER_ORDER

    def insert(table: str, columns: str, count: int, values: str, where: str = "true") -> None:
        store.shop.execute(
            f"insert into {store.table(table)} ({columns}) select {values} from seq_1_to_{count} where {where}"
        )

    def insert_meta(table: str, owner: str, count: int, owner_id: str, kind: str, values: dict[str, str]) -> None:
        keys = [*values, *(f"_other_{number}" for number in range(OTHER_META[kind]))]
        listed = ", ".join(f"'{key}'" for key in keys)
        store.shop.execute(
            f"insert into {store.table(table)} ({owner}, meta_key, meta_value) "
            f"select {owner_id}, elt(k, {listed}), coalesce(elt(k, {', '.join(values.values())}), 'something else') "
            f"from seq_1_to_{count} straight_join (select seq as k from seq_1_to_{len(keys)}) as meta_keys"
        )

    insert(
        "posts", "id, post_type, post_status, post_title, post_name", PRODUCTS, "seq, 'product', 'publish', seq, seq"
    )
    insert_meta(
        "postmeta",
        "post_id",
        PRODUCTS,
        "seq",
        "product",
        {"_price": "9.5", "_regular_price": "9.5", "_stock_status": "'instock'"},
    )
    categories = [store.term("product_cat", f"Category {number}") for number in range(16)]
    insert("term_relationships", "object_id, term_taxonomy_id", PRODUCTS, f"seq, {categories[0]} + seq % 16")

    accounts, address = people * ACCOUNTS_IN_TEN // 10, "concat('customer', {}, '@example.com')".format
    insert("users", "id, user_email", accounts, f"seq, {address('seq')}")
    insert_meta("usermeta", "user_id", accounts, "seq", "user", {"first_name": "'Ada'", "last_name": "seq"})
    insert("mailpoet_subscribers", "email, status", people, f"{address('seq')}, 'subscribed'", where="seq % 4 > 0")
    insert("mailpoet_subscriber_segment", "subscriber_id, segment_id, status", people, f"seq, {NEWS}, 'subscribed'")

    buyer, order_id = f"(1 + crc32(seq) % {people})", f"{PRODUCTS} + seq"
    account, status = f"if({buyer} <= {accounts}, {buyer}, 0)", "if(seq % 10 = 0, 'wc-cancelled', 'wc-completed')"
    moment = f"timestamp '2026-03-01 00:00:00' + interval (seq * 365 * 86400 div {orders}) second"
    # Every fiftieth is a refund of the order before it.
    kind, parent = "if(seq % 50 = 25, 'shop_order_refund', 'shop_order')", f"if(seq % 50 = 25, {order_id} - 1, 0)"
    total = "if(seq % 50 = 25, -3, 30)"
    if store.hpos:
        columns = (
            "id, type, status, currency, total_amount, customer_id, billing_email, date_created_gmt, parent_order_id"
        )
        insert(
            "wc_orders",
            columns,
            orders,
            f"{order_id}, {kind}, {status}, 'EUR', {total}, {account}, {address(buyer)}, {moment}, {parent}",
        )
        insert("wc_order_addresses", "order_id, address_type, first_name", orders, f"{order_id}, 'billing', 'Ada'")
    else:
        insert(
            "posts",
            "id, post_type, post_status, post_date_gmt, post_parent",
            orders,
            f"{order_id}, {kind}, {status}, {moment}, {parent}",
        )
        values = {"_customer_user": account, "_billing_email": address(buyer), "_billing_first_name": "'Ada'"}
        insert_meta(
            "postmeta",
            "post_id",
            orders,
            order_id,
            "order",
            values | {"_order_currency": "'EUR'", "_order_total": total},
        )
    of_order = f"(1 + (seq - 1) div {LINES_PER_ORDER})"
    columns = "order_item_id, order_item_type, order_id"
    insert(
        "woocommerce_order_items",
        columns,
        lines,
        f"seq, 'line_item', {PRODUCTS} + {of_order}",
        f"{of_order} % 50 <> 25",
    )
    values = {"_product_id": f"1 + crc32(concat('p', seq)) % {PRODUCTS}", "_qty": "1", "_line_total": "9.5"}
    insert_meta("woocommerce_order_itemmeta", "order_item_id", lines, "seq", "line", values)
    store.shop.execute(*(f"analyze table {store.table(name)}" for name in TABLES))


@contextmanager
def writing_meanwhile(store: WooCommerce) -> Iterator[None]:
    """Changes a line and a customer ten times a second, as a live shop would, and says how long that had to wait."""
    is_over = Event()

    def write() -> float:
        longest = 0.0
        with store.shop.cursor() as cursor:
            while not is_over.wait(0.1):
                started = time.perf_counter()
                for table, key in ("woocommerce_order_itemmeta", "meta_id"), ("usermeta", "umeta_id"):
                    cursor.execute(f"update {store.table(table)} set meta_value = meta_value where {key} = 1")
                longest = max(longest, time.perf_counter() - started)
        return longest

    with ThreadPoolExecutor() as pool:
        longest = pool.submit(write)
        try:
            yield
        finally:
            is_over.set()
    print(f"  the shop's longest wait for a write: {longest.result():.2f} s")


def compare(storage: str, lines: int) -> None:
    with tempfile.TemporaryDirectory() as name, running_server("mariadb", Path(name), *SERVER_OPTIONS) as server:
        shop, plain = Shop(Path(name, "woo"), server, shop="woocommerce"), Shop(Path(name, "plain"), server)
        store = WooCommerce(shop, hpos=storage == "hpos")
        fill(store, lines)
        print(f"{storage}, {lines:,} lines", flush=True)
        shop.dbt("parse")
        with writing_meanwhile(store):
            mapped = measure("shop: woocommerce", shop, *BUILD)
        measure("a dry run of one mail", shop, "sender", "push", "--dry-run", "out", "--limit", "1")
        keys = {
            "customers": "customer_id",
            "items": "item_id",
            "item_categories": "item_id, category",
            "purchases": "purchase_id",
        }
        for table, key in keys.items():
            plain.execute(
                f"create table {{shop}}.{table} (primary key ({key})) select * from {shop.schema}.input_{table}"
            )
        plain.dbt("parse")
        print(f"  ratio: {mapped / measure('shop: tables', plain, *BUILD):.2f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("storage", choices=["hpos", "posts"])
    parser.add_argument("lines", type=int)
    compare(**vars(parser.parse_args()))
