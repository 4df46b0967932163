"""The features that a default shop has off."""

# By feature, the vars that switch it on and the names of models that only it needs.
FEATURES = {
    "promotions": (
        {"traffic_tasks": [{"name": "one", "items": "item_id < 9", "target": 5, "per": "task", "period": "week"}]},
        r"promot|quota|traffic|task|item_table|item_recall|_events|events_|log_|_logs_|prepub|ledger_position",
    ),
    "kinds": ({"mails": ["welcome", "reorder", "winback", "picks"]}, r"^kind_|customer_kinds|offer_items"),
    "timely kinds": (
        {
            "mails": [
                "cart",
                "back_in_stock",
                "price_drop",
                "follow_up",
                "welcome",
                "reorder",
                "new_arrivals",
                "winback",
                "picks",
            ]
        },
        r"cart|wish|wanted|catalog_|_stock|live_offers|due_again|demand|coupon",
    ),
    "campaigns": (
        {"campaigns": [{"name": "sale", "from": "2027-03-05", "until": "2027-03-06", "subject": "A sale"}]},
        "campaign",
    ),
    "repurchase": ({"allow_repurchase": True}, r"repeat|item_habits|buy_again|unranked"),
    "experiment": ({"experiment": {"name": "e", "variants": {"a": {}, "b": {}}}}, r"rpt_experiment|push_variants"),
    "holdout": ({"holdout": 0.1}, r"holdout|rpt_(lift|bounds|groups|outcomes|differences)"),
    "slowing": ({"slow_after_mails": 3}, r"silent"),
    "days off": ({"days_without_mail": ["sunday"]}, r"days_off"),
}
ALL_ON = {name: value for variables, _ in FEATURES.values() for name, value in variables.items()}
