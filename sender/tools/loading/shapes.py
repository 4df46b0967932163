"""The tables that can be loaded, and the columns that each must or may have."""

from dataclasses import dataclass, replace
from enum import Enum

MAX_ID, MAX_LABEL = 64, 500  # characters


class Kind(Enum):
    """What a column holds. The value is how the kind is shown to the user."""

    ID = "id"
    LABEL = "short text"
    TEXT = "text"
    VERBATIM = "text as logged"
    BOOLEAN = "boolean"
    STOCK = "in stock or not"
    INTEGER = "integer"
    DECIMAL = "decimal"
    DOUBLE = "number"
    DATE = "date"
    TIMESTAMP = "timestamp"
    LOG_DAY = "yyyymmdd"
    UNIX_TIME = "Unix seconds"


@dataclass(frozen=True)
class Column:
    name: str
    kind: Kind
    is_optional: bool = False  # the file may lack it
    needs_value: bool = False  # no row may leave it empty
    is_indexed: bool = False
    integer_if_whole: bool = False
    other_headings: tuple[str, ...] = ()  # under which a file may have it
    blanks: tuple[str, ...] = ()  # words that it may have in place of a value
    stands_for: str | None = None  # a column that the file may lack if it has this one


@dataclass(frozen=True)
class Shape:
    table: str
    columns: tuple[Column, ...]
    is_log: bool = False  # appended to; any other table is replaced
    may_be_empty: bool = False
    platform: str | None = None  # whose export it is
    merged_by: str | None = None  # a load replaces only the rows that share this column's value with one of its own
    told_apart_by: str | None = None  # unless they differ in this one, which only the first of such rows has
    headed_by: str | None = None  # another column that the first of such rows has, in every export of this kind
    lists: tuple[str, ...] = ()  # in a table that says who or what exists, the columns that tell them apart
    untyped: tuple[str, ...] = ()  # further columns that the models know, and read whatever their type

    @property
    def has_fixed_columns(self) -> bool:
        """It has all of these columns whatever the file, and no others."""
        return self.is_log or self.platform is not None


def _key(name: str) -> Column:
    return Column(name, Kind.ID, needs_value=True, is_indexed=True)


CUSTOMERS = Shape(
    "customers",
    (
        _key("customer_id"),
        Column("name", Kind.LABEL),
        Column("email", Kind.LABEL),
        Column("is_active", Kind.BOOLEAN, needs_value=True),
        Column("first_name", Kind.LABEL, is_optional=True),
        Column("language", Kind.LABEL, is_optional=True),
        Column("is_guest", Kind.BOOLEAN, is_optional=True),
        Column("may_track", Kind.BOOLEAN, is_optional=True),
        Column("signed_up_at", Kind.TIMESTAMP, is_optional=True),
        Column("consented_at", Kind.TIMESTAMP, is_optional=True),
    ),
    lists=("customer_id", "email"),
    untyped=("order_count",),
)
ITEMS = Shape(
    "items",
    (
        _key("item_id"),
        Column("title", Kind.LABEL),
        Column("is_available", Kind.STOCK, needs_value=True),
        Column("description", Kind.TEXT, is_optional=True),
        Column("price", Kind.DECIMAL, is_optional=True),
        Column("regular_price", Kind.DECIMAL, is_optional=True),
        Column("has_price_range", Kind.BOOLEAN, is_optional=True),
        Column("price_note", Kind.LABEL, is_optional=True),
        Column("is_merchandise", Kind.BOOLEAN, is_optional=True),
        Column("product_id", Kind.ID, is_optional=True),
        Column("brand", Kind.LABEL, is_optional=True),
        Column("added_at", Kind.TIMESTAMP, is_optional=True),
        Column("url", Kind.TEXT, is_optional=True),
        Column("image_url", Kind.TEXT, is_optional=True),
    ),
    lists=("item_id", "title"),
    untyped=("needs_shipping",),
)
ITEMS_PREPUB = replace(ITEMS, table="items_prepub", lists=())
# The rules on what is never offered, or is private, may go by these.
ITEM_CATEGORIES = Shape(
    "item_categories", (_key("item_id"), Column("category", Kind.LABEL)), may_be_empty=True, lists=("item_id",)
)
PURCHASES = Shape(
    "purchases",
    (
        Column("purchase_id", Kind.ID, is_optional=True, needs_value=True),
        Column("order_id", Kind.ID),
        Column("customer_id", Kind.ID),
        Column("item_id", Kind.ID),
        Column("purchased_at", Kind.TIMESTAMP, needs_value=True),
        Column("quantity", Kind.DECIMAL, is_optional=True, integer_if_whole=True, other_headings=("Qty",)),
        Column("amount", Kind.DECIMAL),
        Column("unit_price", Kind.DECIMAL, is_optional=True, stands_for="amount"),
        Column("is_cancelled", Kind.BOOLEAN, is_optional=True, other_headings=("Is canceled", "IsCanceled")),
        *(Column(flag, Kind.BOOLEAN, is_optional=True) for flag in ("is_open", "is_automatic", "is_subscribed")),
    ),
    may_be_empty=True,
    untyped=("payment_count",),
)
BEHAVIOR = Shape(
    "behavior",
    (Column("content", Kind.VERBATIM), Column("ds", Kind.LOG_DAY, needs_value=True, is_indexed=True)),
    is_log=True,
    may_be_empty=True,
)
DEBUG_LOG = Shape(
    "debug_log",
    (
        Column("request_id", Kind.ID),
        Column("module", Kind.LABEL, needs_value=True),
        Column("scene_id", Kind.LABEL, is_optional=True),
        Column("request_time", Kind.UNIX_TIME, needs_value=True, is_indexed=True),
        Column("exp_id", Kind.LABEL, is_optional=True),  # a chain of experiments, often longer than an id
        Column("items", Kind.VERBATIM),
        Column("retrieveid", Kind.LABEL, is_optional=True),
        Column("uid", Kind.ID),
    ),
    is_log=True,
    may_be_empty=True,
)

SHAPES = {
    shape.table: shape for shape in (CUSTOMERS, ITEMS, ITEM_CATEGORIES, PURCHASES, ITEMS_PREPUB, BEHAVIOR, DEBUG_LOG)
}
