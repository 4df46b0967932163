"""A made-up PrestaShop, in just the tables and columns that the mapping reads."""

from tests.support.woocommerce import PrefixedTables

NEVER = "0000-00-00 00:00:00"
MONEY = "decimal(20, 6) default 0"
COLUMNS = {
    "configuration": "name varchar(254) primary key, value text, id_shop int, id_shop_group int",
    "shop": "id_shop int primary key, active int default 1, deleted int default 0",
    "shop_url": "id_shop int primary key, main int, domain text, domain_ssl text, physical_uri text, virtual_uri text",
    "currency": "id_currency int primary key, iso_code varchar(3), `precision` int",
    "lang": "id_lang int primary key, iso_code varchar(2), locale varchar(5), active int default 1",
    "group": f"id_group int primary key, reduction {MONEY}, price_display_method int, show_prices int",
    "group_reduction": f"id_group int primary key, reduction {MONEY}",
    "image_type": "name varchar(64) primary key",
    "image_shop": "id_image int primary key, id_product int, id_shop int default 1, cover int",
    "customer": "id_customer int unsigned primary key, email varchar(255), firstname text, lastname text, "
    "id_lang int default 1, id_default_group int, newsletter int default 0, optin int default 1, active int default 1, "
    "is_guest int default 0, deleted int default 0, key (email)",
    "cart": "id_cart serial primary key, id_shop int default 1, id_lang int default 1, id_customer int unsigned, "
    "date_upd datetime, key (id_customer), key (id_shop, date_upd)",
    "cart_product": "id_cart int unsigned, id_product int unsigned, id_product_attribute int unsigned, "
    "id_customization int, primary key (id_cart, id_product, id_product_attribute, id_customization)",
    "emailsubscription": "id int auto_increment primary key, email varchar(255) charset utf8mb3 unique, active int, "
    "newsletter_date_add datetime",
    "orders": f"id_order serial primary key, id_customer int unsigned, valid int, conversion_rate {MONEY}, "
    f"date_add datetime, current_state int, total_shipping_tax_excl {MONEY}, id_cart int unsigned, "
    "key (id_customer), key (id_cart)",
    "order_cart_rule": f"id_order_cart_rule serial primary key, id_order int unsigned, value_tax_excl {MONEY}, "
    "free_shipping int default 0, deleted int default 0",
    "attribute_lang": "id_attribute int, id_lang int, name varchar(128), primary key (id_attribute, id_lang)",
    "product_attribute_combination": "id_attribute int, id_product_attribute int primary key",
    "order_detail": "id_order_detail serial primary key, id_order int unsigned, product_id int unsigned, "
    "product_attribute_id int unsigned default 0, product_quantity int unsigned, "
    "product_quantity_refunded int unsigned default 0, "
    f"product_quantity_return int unsigned default 0, total_price_tax_excl {MONEY}, total_refunded_tax_excl {MONEY}",
    "product": "id_product int unsigned primary key, ean13 varchar(13), reference varchar(64), "
    "is_virtual int default 0, id_manufacturer int default 0",
    "manufacturer": "id_manufacturer int primary key, name varchar(64)",
    "product_shop": f"id_product int unsigned primary key, id_shop int default 1, price {MONEY}, ecotax {MONEY}, "
    f"unity varchar(255), unit_price {MONEY}, id_category_default int default 3, "
    "id_tax_rules_group int default 1, active int default 1, date_add datetime, "
    "available_for_order int default 1, visibility varchar(8) default 'both', minimal_quantity int default 1",
    "product_lang": "id_product int unsigned, id_lang int, id_shop int default 1, name varchar(128), "
    "link_rewrite varchar(128), description text, description_short text, primary key (id_product, id_lang)",
    "product_attribute_shop": "id_product_attribute int primary key, id_product int unsigned, id_shop int default 1, "
    f"price {MONEY}, unit_price_impact {MONEY}, default_on int, minimal_quantity int default 1",
    "stock_available": "id_product int unsigned, id_product_attribute int default 0, quantity int, "
    "out_of_stock int default 2, primary key (id_product, id_product_attribute)",
    "specific_price": "id_specific_price serial primary key, "
    + "".join(f"id_{name} int default 0, " for name in ("specific_price_rule", "cart", "product", "shop", "currency"))
    + "".join(f"id_{name} int default 0, " for name in ("country", "group", "customer", "product_attribute"))
    + f"price decimal(20, 6) default -1, from_quantity int default 1, reduction {MONEY}, reduction_tax int default 1, "
    "reduction_type varchar(10) default 'percentage', `from` datetime, `to` datetime",
    "specific_price_priority": "id_product int primary key, priority varchar(80)",
    "tax": "id_tax int primary key, rate decimal(10, 3)",
    "tax_rule": "id_tax_rule serial primary key, id_tax_rules_group int, id_country int, id_state int default 0, "
    "zipcode_from varchar(12) default '0', id_tax int",
    "tax_rules_group": "id_tax_rules_group int primary key, active int",
    "category": "id_category int unsigned primary key, id_parent int unsigned, active int default 1",
    "category_lang": "id_category int unsigned primary key, id_shop int default 1, id_lang int default 1, "
    "name varchar(128), link_rewrite varchar(128)",
    "category_group": "id_category int unsigned primary key, id_group int",
    "category_product": "id_category int unsigned, id_product int unsigned, primary key (id_category, id_product)",
}
WISH_LISTS = {
    "wishlist": "id_wishlist int primary key, id_customer int unsigned",
    "wishlist_product": "id_wishlist_product serial primary key, id_wishlist int, id_product int unsigned, "
    "id_product_attribute int unsigned default 0",
}
HOME, TEA, MEMBERS_ONLY = 2, 3, 4
AWAITING_PAYMENT, DELIVERED, CANCELED, REFUNDED, PAID_BACK_ORDER = 1, 5, 6, 7, 9


class PrestaShop(PrefixedTables):
    def __init__(self, shop):
        super().__init__(shop, COLUMNS, "k7x_", "utf8mb4_general_ci")
        self.set(LANG_DEFAULT=1, CURRENCY_DEFAULT=1, COUNTRY_DEFAULT=1, UNIDENTIFIED_GROUP=1, TAX=1, SSL_ENABLED=1)
        self.set(ROOT_CATEGORY=1, HOME_CATEGORY=HOME, REWRITING_SETTINGS=1, STOCK_MANAGEMENT=1, PRICE_ROUND_MODE=2)
        self.set(OS_CANCELED=CANCELED, OS_REFUND=REFUNDED, OS_ERROR=8)
        self.set(
            TIMEZONE="Europe/Vienna",
            VERSION_DB="8.2.1",
            SPECIFIC_PRICE_PRIORITIES="id_group;id_currency;id_country;id_shop",
        )
        self.put("shop", {"id_shop": 1})
        self.put(
            "shop_url",
            {
                "id_shop": 1,
                "main": 1,
                "domain": "a",
                "domain_ssl": "shop.example",
                "physical_uri": "/s/",
                "virtual_uri": "",
            },
        )
        self.put("currency", {"id_currency": 1, "iso_code": "EUR", "precision": 2})
        self.put(
            "lang",
            {"id_lang": 1, "iso_code": "en", "locale": "en-US"},
            {"id_lang": 2, "iso_code": "de", "locale": "de-DE"},
        )
        self.put("group", {"id_group": 1, "price_display_method": 0, "show_prices": 1})
        self.put("manufacturer", {"id_manufacturer": 1, "name": "Teehaus"})
        self.put("image_type", {"name": "large_default"})
        self.put("tax_rules_group", {"id_tax_rules_group": 1, "active": 1})
        for country, rate in (1, 20), (2, 7):
            self.put("tax", {"id_tax": country, "rate": rate})
            self.put("tax_rule", {"id_tax_rules_group": 1, "id_country": country, "id_tax": country})
        for number, parent, name in (1, 0, "Root"), (HOME, 1, "Home"), (TEA, HOME, "Tea"), (MEMBERS_ONLY, HOME, "Club"):
            self.put("category", {"id_category": number, "id_parent": parent})
            self.put("category_lang", {"id_category": number, "name": name, "link_rewrite": name.lower()})
            self.put("category_group", {"id_category": number, "id_group": 3 if number == MEMBERS_ONLY else 1})

    def set(self, **values):
        self.put("configuration", *({"name": f"PS_{name}", "value": value} for name, value in values.items()))

    def product(self, number, *sales, quantity=5, out_of_stock=2, categories=(HOME, TEA), ean13="", **columns):
        """It costs 10 without tax."""
        self.put("product", {"id_product": number, "ean13": ean13, "id_manufacturer": number})
        self.put("product_shop", {"id_product": number, "price": 10, "date_add": "2026-05-04 10:00:00", **columns})
        for language, word in (1, "item"), (2, "ware"):
            self.put(
                "product_lang",
                {"id_product": number, "id_lang": language, "name": f"{word} {number}", "link_rewrite": word},
            )
        self.put("stock_available", {"id_product": number, "quantity": quantity, "out_of_stock": out_of_stock})
        self.put("category_product", *({"id_category": each, "id_product": number} for each in categories))
        self.put("specific_price", *({"id_product": number, "from": NEVER, "to": NEVER, **sale} for sale in sales))

    def variant(self, product, number, surcharge, quantity, default_on=None):
        key = {"id_product": product, "id_product_attribute": number}
        self.put("product_attribute_shop", key | {"price": surcharge, "default_on": default_on})
        self.put("stock_available", key | {"quantity": quantity})
        self.put("product_attribute_combination", {"id_attribute": number, "id_product_attribute": number})
        self.put("attribute_lang", {"id_attribute": number, "id_lang": 1, "name": f"size {number}"})

    def customer(self, number, name, **columns):
        self.put("customer", {"id_customer": number, "email": f"{name}@example.com", "firstname": name, **columns})

    def order(self, customer, product, quantity, amount, *, state=DELIVERED, rate=1, at="2027-01-10 12:00:00", **line):
        order = {"id_customer": customer, "valid": state == DELIVERED, "current_state": state, "date_add": at}
        order_id = self.put("orders", order | {"conversion_rate": rate, "total_shipping_tax_excl": 4})
        self.line(order_id, product, quantity, amount, **line)
        return order_id

    def cart(self, customer, at, *lines):
        """A line is (product, variant)."""
        cart_id = self.put("cart", {"id_customer": customer, "date_upd": at})
        for number, (product, variant) in enumerate(lines):
            line = {"id_product": product, "id_product_attribute": variant, "id_customization": number}
            self.put("cart_product", {"id_cart": cart_id, **line})
        return cart_id

    def line(self, order_id, product, quantity, amount, **line):
        bought = {"product_id": product, "product_quantity": quantity, "total_price_tax_excl": amount, **line}
        self.put("order_detail", {"id_order": order_id, **bought})
