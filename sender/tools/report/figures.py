"""Reads the reporting models, never more rows than a page can show."""

from dataclasses import dataclass

from sqlalchemy import RowMapping

from sender.core.delivery import Delivery
from sender.core.settings import Settings
from sender.core.voice import Voice
from sender.tools.report.sample_mail import sample_delivery
from sender.warehouse.connect import Warehouse
from sender.warehouse.rules import read_rules
from sender.warehouse.weights import read_weights

MOST_WEEKS, MOST_CATEGORIES, MOST_QUOTAS_PER_TASK, MOST_MAP_CELLS = 12, 12, 6, 1000


@dataclass(frozen=True)
class Figures:
    headline: RowMapping
    lift: RowMapping | None
    kinds: list[RowMapping]
    variants: list[RowMapping]
    differences: list[RowMapping]  # of each variant from the first
    past_periods: list[RowMapping]  # of the traffic tasks
    weeks: list[RowMapping]  # the latest, oldest first
    categories: list[RowMapping]  # the largest
    category_count: int
    segments: list[RowMapping]  # most valuable first
    segment_map: list[RowMapping]  # fullest cell first
    weights: list[RowMapping]
    signals: list[RowMapping]
    favorite_picks: int
    picks: int
    tasks: list[RowMapping]
    quotas: list[RowMapping]  # of each task, those furthest behind
    complaint_limit: float
    voice: Voice
    sample: Delivery | None


def read_figures(warehouse: Warehouse, settings: Settings) -> Figures:
    def read(model: str, clauses: str = "") -> list[RowMapping]:
        is_off = model.startswith("rpt_") and model not in headline["reports"].split()
        return [] if is_off else warehouse.rows(f"select * from {warehouse.table(model)} {clauses}")

    rules, [headline] = (
        read_rules(warehouse, settings),
        warehouse.rows(f"select * from {warehouse.table('rpt_headline')}"),
    )
    variants = read("rpt_experiment", "order by variant")
    last_category = read("rpt_favorite_categories", "order by place desc limit 1")
    return Figures(
        headline=headline,
        lift=next(iter(read("rpt_lift")), None),
        kinds=read("rpt_kinds", "order by sent desc, kind"),
        variants=variants,
        differences=[
            row
            for row in read("rpt_differences", "where trial = 'experiment' order by group_name, measure")
            if row["other_group_name"] == variants[0]["variant"]
        ],
        past_periods=read("rpt_traffic_periods", "order by starts_on desc"),
        weeks=read("rpt_delivery_health", f"order by week_start desc limit {MOST_WEEKS}")[::-1],
        categories=read("rpt_favorite_categories", f"order by place limit {MOST_CATEGORIES}"),
        category_count=last_category[0]["place"] if last_category else 0,
        segments=read("rpt_segments", "order by ahp_score desc, segment"),
        segment_map=read("rpt_segment_map", f"order by customers desc, monetary, recency_days limit {MOST_MAP_CELLS}"),
        weights=read("ahp_weights", "order by weight desc, criterion"),
        signals=read_weights(warehouse),
        favorite_picks=min(rules.favorite_picks, rules.picks),
        picks=rules.picks,
        tasks=read("rpt_traffic_totals", "order by environment desc, task"),
        quotas=read("rpt_traffic_tasks", f"where place <= {MOST_QUOTAS_PER_TASK} order by place"),
        complaint_limit=rules.max_complaint_rate,
        voice=rules.voice,
        sample=sample_delivery(warehouse, rules, headline["built_on"]),
    )
