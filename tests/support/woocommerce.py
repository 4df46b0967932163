"""A made-up WooCommerce shop, in just the tables and columns that the mapping reads, with WordPress's own indexes."""

from datetime import datetime
from itertools import count


def meta_table(id_column, owner):
    return (
        f"{id_column} serial primary key, {owner} bigint unsigned, meta_key varchar(255), meta_value longtext, "
        f"key ({owner}), key (meta_key(191))"
    )


TABLES = {
    "options": "option_name varchar(191) primary key, option_value longtext",
    "posts": "ID serial primary key, post_type varchar(20), post_status varchar(20), post_parent bigint unsigned "
    "default 0, post_title text, post_name varchar(200) default '', post_excerpt text, post_content longtext, "
    "post_password varchar(255) default '', post_date_gmt datetime, post_modified_gmt datetime, "
    "post_date datetime, key (post_type, post_status), key (post_parent)",
    "postmeta": meta_table("meta_id", "post_id"),
    "users": "ID serial primary key, user_email varchar(100), key (user_email)",
    "usermeta": meta_table("umeta_id", "user_id"),
    "terms": "term_id serial primary key, name varchar(200), slug varchar(200)",
    "term_taxonomy": "term_taxonomy_id serial primary key, term_id bigint unsigned, taxonomy varchar(32), "
    "description longtext, parent bigint unsigned default 0, key (taxonomy), unique key (term_id, taxonomy)",
    "term_relationships": "object_id bigint unsigned, term_taxonomy_id bigint unsigned, "
    "primary key (object_id, term_taxonomy_id), key (term_taxonomy_id)",
    "wc_orders": "id serial primary key, type varchar(20), status varchar(20), currency varchar(10), "
    "total_amount decimal(26, 8), customer_id bigint unsigned, billing_email varchar(320), date_created_gmt datetime, "
    "payment_method varchar(100), parent_order_id bigint unsigned, date_updated_gmt datetime, "
    "key (type, status, date_created_gmt), key (parent_order_id), key (date_updated_gmt)",
    "wc_order_operational_data": "order_id bigint unsigned primary key, created_via varchar(100), "
    "order_key varchar(100), date_paid_gmt datetime",
    "woocommerce_sessions": "session_key char(32) primary key, session_value longtext, session_expiry bigint unsigned",
    "wc_orders_meta": meta_table("id", "order_id"),
    "wc_order_addresses": "id serial primary key, order_id bigint unsigned, address_type varchar(20), first_name text, "
    "last_name text, city text, postcode text, unique key (address_type, order_id), key (order_id)",
    "woocommerce_order_items": "order_item_id serial primary key, order_item_type varchar(200), "
    "order_id bigint unsigned, key (order_id)",
    "woocommerce_order_itemmeta": meta_table("meta_id", "order_item_id"),
    "woocommerce_tax_rates": "tax_rate_id serial primary key, tax_rate_country varchar(2), tax_rate_state varchar(200) "
    "default '', tax_rate varchar(8), tax_rate_priority bigint default 1, tax_rate_compound int default 0, "
    "tax_rate_class varchar(200) default ''",
    "woocommerce_tax_rate_locations": "location_id serial primary key, tax_rate_id bigint unsigned",
    "mailpoet_subscribers": "id serial primary key, email varchar(150) unique, first_name varchar(255) default '', "
    "last_name varchar(255) default '', status varchar(12), deleted_at timestamp null",
    "mailpoet_segments": "id serial primary key, name varchar(90), type varchar(90), deleted_at timestamp null",
    "mailpoet_subscriber_segment": "subscriber_id bigint unsigned, segment_id bigint unsigned, status varchar(12), "
    "primary key (subscriber_id, segment_id)",
}
WISH_LISTS = {
    "yith_wcwl": "ID serial primary key, prod_id bigint, user_id bigint, dateadded timestamp",
    "tinvwl_items": "ID serial primary key, product_id int, variation_id int default 0, author int, date datetime",
}
PLUGIN_TABLES = {
    "newsletter": "id int auto_increment primary key, email varchar(100) not null unique, name varchar(100) not null "
    "default '', surname varchar(100) not null default '', token varchar(50) not null default '', language varchar(10) "
    "not null default '', status varchar(1) not null default 'S', created timestamp default current_timestamp, "
    "updated int not null default 0, wp_user_id int not null default 0, "
    + ", ".join(f"list_{number} tinyint not null default 0" for number in range(1, 41)),
    "newsletter_user_logs": "id int auto_increment primary key, user_id int not null, ip varchar(50), "
    "source varchar(50), data longtext, created int not null default 0",
    "fc_subscribers": "id serial primary key, user_id bigint unsigned, hash varchar(90), first_name varchar(192), "
    "last_name varchar(192), email varchar(190) not null unique, status varchar(50) not null default 'subscribed', "
    "contact_type varchar(50) default 'lead', created_at timestamp null, updated_at timestamp null",
    "fc_lists": "id int unsigned auto_increment primary key, title varchar(192) not null, slug varchar(192)",
    "fc_subscriber_pivot": "id serial primary key, subscriber_id bigint unsigned not null, object_id bigint unsigned "
    "not null, object_type varchar(50) not null, status varchar(50), key (subscriber_id), key (object_id)",
    "icl_translations": "translation_id serial primary key, element_type varchar(60), element_id bigint, trid bigint, "
    "language_code varchar(7), source_language_code varchar(7), unique key (element_type, element_id)",
}
ACCOUNTS, CHECKOUT, NEWS, OFFERS, TRASHED = range(1, 6)
LISTS = [
    {"id": ACCOUNTS, "name": "WordPress Users", "type": "wp_users"},
    {"id": CHECKOUT, "name": "WooCommerce Customers", "type": "woocommerce_users"},
    {"id": NEWS, "name": "News", "type": "default"},
    {"id": OFFERS, "name": "Ada's offers", "type": "default"},
    {"id": TRASHED, "name": "Old", "type": "default", "deleted_at": "2026-01-01"},
]
OPTIONS = {
    "home": "https://shop.example",
    "siteurl": "https://shop.example/wp",
    "timezone_string": "Europe/Berlin",
    "WPLANG": "de_DE_formal",
    "permalink_structure": "/%postname%/",
    "woocommerce_permalinks": 'a:2:{s:12:"product_base";s:8:"/produkt";s:13:"category_base";s:1:"c";}',
    "active_plugins": 'a:1:{i:0;s:21:"mailpoet/mailpoet.php";}',
    "woocommerce_currency": "EUR",
    "woocommerce_calc_taxes": "yes",
    "woocommerce_default_country": "DE:DE-BE",
    "woocommerce_default_customer_address": "base",
    "woocommerce_prices_include_tax": "yes",
    "woocommerce_tax_display_shop": "incl",
}


def unix_time(utc):
    return int(datetime.fromisoformat(f"{utc}+00:00").timestamp())


def serialized(value):
    """As PHP writes it."""
    if isinstance(value, dict):
        return f"a:{len(value)}:{{{''.join(serialized(key) + serialized(each) for key, each in value.items())}}}"
    return f"i:{value};" if isinstance(value, int) else f's:{len(value.encode())}:"{value}";'


def cart_of(*lines, **plugin_data):
    """A line is (product, variation)."""
    return {
        f"{n:032x}": {**plugin_data, "key": f"{n:032x}", "product_id": product, "variation_id": variation}
        | {"variation": {}, "quantity": 1}
        for n, (product, variation) in enumerate(lines)
    }


class PrefixedTables:
    def __init__(self, shop, tables, prefix, collation):
        self.shop, self.prefix = shop, prefix
        self._connection = shop.server.connect(sql_mode="")  # both platforms write dates of all zeros
        self.create(tables, collation)

    def create(self, tables, collation="utf8mb4_general_ci"):
        self.shop.execute(
            *(f"create table {self.table(name)} ({columns}) collate {collation}" for name, columns in tables.items())
        )

    def table(self, name):
        return f"`{self.shop.shop_schema}`.`{self.prefix}{name}`"

    def put(self, table, *rows):
        """Inserts these rows, or replaces those with the same key. Returns the last one's new id."""
        with self._connection.cursor() as cursor:
            for row in rows:
                names, marks = ", ".join(f"`{name}`" for name in row), ", ".join(["%s"] * len(row))
                cursor.execute(f"replace into {self.table(table)} ({names}) values ({marks})", list(row.values()))
            return cursor.lastrowid if rows else None


class WooCommerce(PrefixedTables):
    def __init__(self, shop, *, hpos, prefix="wp_"):
        super().__init__(shop, TABLES, prefix, "utf8mb4_unicode_520_ci")
        self.hpos, self._ids, self._terms = hpos, count(1000), {}
        self.set(**OPTIONS, woocommerce_custom_orders_table_enabled="yes" if hpos else "no")
        self.put("mailpoet_segments", *LISTS)

    def set(self, **options):
        self.put("options", *({"option_name": name, "option_value": value} for name, value in options.items()))

    def activate(self, *plugins):
        self.set(active_plugins=serialized(dict(enumerate(plugins))))

    def meta(self, table, owner, **values):
        [(column, owner_id)] = owner.items()
        self.put(table, *({column: owner_id, "meta_key": key, "meta_value": value} for key, value in values.items()))

    def term(self, taxonomy, name, parent=0):
        if (taxonomy, name, parent) not in self._terms:
            term_id = self._terms[taxonomy, name, parent] = self.put("terms", {"name": name, "slug": name.lower()})
            self.put(
                "term_taxonomy",
                {"term_taxonomy_id": term_id, "term_id": term_id, "taxonomy": taxonomy, "parent": parent},
            )
        return self._terms[taxonomy, name, parent]

    def product(self, post_id, price=10, *, kind="simple", terms=(), meta=None, **post):
        """With `post_parent`, a variation."""
        post_type = "product_variation" if "post_parent" in post else "product"
        usual = {"post_status": "publish", "post_title": f"Item {post_id}", "post_name": f"item-{post_id}"}
        self.put("posts", {"ID": post_id, "post_type": post_type, **usual, **post})
        values = {"_price": price, "_regular_price": price, "_stock_status": "instock", "_sku": "no number"}
        self.meta("postmeta", {"post_id": post_id}, **values | (meta or {}))
        terms = [*terms, self.term("product_type", kind)]
        self.put("term_relationships", *({"object_id": post_id, "term_taxonomy_id": term} for term in terms))

    def account(self, user_id, email, first_name="Ada"):
        self.put("users", {"ID": user_id, "user_email": email})
        self.meta("usermeta", {"user_id": user_id}, first_name=first_name, last_name="Berg")

    def subscribe(self, email, status="subscribed", on=(NEWS,), left=(), **more):
        subscriber = self.put("mailpoet_subscribers", {"email": email, "status": status, **more})
        for lists, state in (on, "subscribed"), (left, "unsubscribed"):
            rows = ({"subscriber_id": subscriber, "segment_id": each, "status": state} for each in lists)
            self.put("mailpoet_subscriber_segment", *rows)

    def order(self, buyer, *lines, status="wc-completed", total=None, refund_of=0, currency="EUR", meta=None, **more):
        """`buyer` is an account's id or an address, and a line is (product, quantity, total[, variation])."""
        order_id, kind = next(self._ids), more.get("kind", "shop_order_refund" if refund_of else "shop_order")
        account, email = (0, buyer) if isinstance(buyer, str) else (buyer, "old-address@example.com")
        total, moment = (
            sum(line[2] for line in lines) if total is None else total,
            more.get("at", "2027-01-10 23:30:00"),
        )
        via, key, paid_at = more.get("via", "checkout"), f"wc_order_{order_id}", more.get("paid_at")
        changed_at = more.get("changed_at", paid_at or moment)
        if self.hpos:
            details = {"order_id": order_id, "created_via": via, "order_key": key, "date_paid_gmt": paid_at}
            self.put("wc_order_operational_data", details)
            self.put(
                "wc_orders",
                {"id": order_id, "type": kind, "status": status, "currency": currency, "total_amount": total}
                | {"customer_id": account, "billing_email": email, "date_created_gmt": moment}
                | {"parent_order_id": refund_of, "payment_method": more.get("paid_by")}
                | {"date_updated_gmt": changed_at},
            )
            self.put("wc_order_addresses", {"order_id": order_id, "address_type": "billing", "first_name": "Guest"})
            self.meta("wc_orders_meta", {"order_id": order_id}, **meta or {})
        else:
            post = {"ID": order_id, "post_type": kind, "post_status": status, "post_parent": refund_of}
            self.put("posts", post | {"post_date_gmt": moment, "post_modified_gmt": changed_at})
            values = {"_customer_user": account, "_billing_email": email, "_billing_first_name": "Guest"}
            values |= {
                "_order_currency": currency,
                "_order_total": total,
                "_payment_method": more.get("paid_by"),
                "_created_via": via,
                "_order_key": key,
                "_date_paid": paid_at and unix_time(paid_at),
                **(meta or {}),
            }
            for _ in range(2):  # as some plugins leave it
                self.meta("postmeta", {"post_id": order_id}, **values)
        for product, quantity, amount, *variation in lines:
            line = self.put("woocommerce_order_items", {"order_id": order_id, "order_item_type": "line_item"})
            values = {"_product_id": product, "_qty": quantity, "_line_total": amount, "_tax_class": "reduced"}
            values["_variation_id"] = variation[0] if variation else 0
            self.meta("woocommerce_order_itemmeta", {"order_item_id": line}, **values)
        return order_id

    def session(self, key, seen_at, expires_at="2027-03-06 08:00:00", **parts):
        """Each part is serialized once by itself, and again with the others."""
        value = serialized({name: serialized(part) for name, part in parts.items()})
        row = {"session_key": key, "session_value": value, "session_expiry": unix_time(expires_at)}
        self.put("woocommerce_sessions", row)
        if seen_at:
            self.meta("usermeta", {"user_id": key}, wc_last_active=unix_time(seen_at))

    def refund(self, order_id, *lines, total=None):
        return self.order("", *lines, total=total, refund_of=order_id)

    def set_status(self, order_id, status):
        table, column = ("wc_orders", "status") if self.hpos else ("posts", "post_status")
        self.shop.execute(f"update {self.table(table)} set {column} = '{status}' where id = {order_id}")
