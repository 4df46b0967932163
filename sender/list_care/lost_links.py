"""Finds where a link led that was too short to carry its destination, once a restore has lost its delivery."""

from itertools import product

from sqlalchemy import text

from sender.core.databases import stream
from sender.core.delivery import ORDINARY_KIND
from sender.core.links import url_hash
from sender.core.profile import Profile
from sender.core.settings import Settings
from sender.core.web_addresses import parameters_for, web_address, with_parameters
from sender.warehouse.connect import open_warehouse
from sender.warehouse.rules import read_rules

LINKS = {"input_items": "url", "push_item_texts": "url", "push_offers": "link"}


def find_lost_url(profile: Profile, settings: Settings, wanted: bytes) -> str | None:
    """If the shop no longer has that page, it is the shop's own address."""
    with open_warehouse(profile) as warehouse:
        rules = read_rules(warehouse, settings)
        queries = {parameters_for(rules.link_parameters, kind) for kind in (ORDINARY_KIND, *rules.kinds.split())}
        for model in (model for model in LINKS if warehouse.has(model)):
            rows = stream(warehouse.connection, text(f"select {LINKS[model]} from {warehouse.table(model)}"))
            for page, query in product({web_address(url) for (url,) in rows} - {None}, queries):
                if url_hash(url := with_parameters(page, query)) == wanted:
                    return url
    return web_address(rules.shop_url)
