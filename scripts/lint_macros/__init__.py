"""Stand-ins for the macros, so that sqlfluff can read the models without dbt or a database.

Each gives something of the same grammatical kind. A new macro that a model calls needs a place here.
"""

from datetime import datetime

_CAMPAIGN = {"name": "a", "from": datetime.min, "items": "true", "words": {"subject": {"en": "{code}"}}}
_STAND_INS: list[tuple[object, str]] = [
    (
        "macro()",
        """add_days add_seconds as_decimal as_double as_flag as_integer as_text as_timestamp behavior_field
        behavior_values days_between has_text_id id_from_text id_text in_shop_time is_corrected
        is_json is_new_to_customer is_order can_be_offered kept_id literal matches is_nearest_center nth_of optional
        passed_through ratio remove_matches sha256_hex shop_id shop_name shop_now shortlist_length stable_hash
        timestamp_literal today upsert_strategy model_setting rounded_for_sorting rounded_up stable_fraction
        guest_id number_or_null optional_text product_of shop_setting shop_url_var time_of_reading most_categories
        text_or_null experiment_name comparable_title is_phrase_of_reason rounded_score of_signal
        against_customers_mean weighted_signals
        filled_in language_tag without_region character_count is_platform platform_setting
        utc_now has_history is_sale on_shop_clock optional_flag past_time timestamp_or_null unpadded
        kept_by_page page_of was_mailed checked_last
        on_unread_pages has_rows is_held_by_key seal_as_read way_of_reading
        is_placeholder is_marketplace_address comparable_address is_item_in is_customer_in flag_or_null for_ever
        platform_has_variants uses is_tracked build_number check_latest_orders_are_shown unit_price_text
        literals joined_texts date_from_digits week_start weekly_draw whole_mean check_history_is_this_shops
        platform_has_carts hours_after latest_time_of any_kind_has takes_coupons optional_time
        least_repeat_days piece first_match php_value byte_for_byte same_in_any_case rounded_price id_as_text
        guest_number address_hash consent_plugin check_consent_is_known original_of wordpress_language
        platform_has_texts has_found whole_quotient shop_schema was_bought_after changes_in_words env_var""",
    ),
    ("a_table", "exported platform_model prefixed_table history_so_far ledger_table log_table sakila_table shop_table"),
    ("a_table", "items_where customers_where table_remarks own_table added_table plugin_table plugin_model"),
    (1, "usual_repeat_days"),
    (["a_table"], "tables_of_mailed_picks"),
    ("a_name", "quoted"),
    ("", "many_groups say_when_building depends_on_those_in_use"),
    ("inner join", "then_join"),
    ("select 1 as a_column", "spending_of counted_events no_rows unread_days offers_in rows_of_kinds"),
    ("select * from read_events", "new_and_kept_events"),
    (["a_count"], "category_columns signal_names"),
    ([], "further_item_columns traffic_tasks models_in further_offer_columns"),
    ([_CAMPAIGN], "campaigns coming_campaigns"),
    ({"first": 0, "minutes": 1}, "minutes_of"),
    ([{"kind": "weekday", "first": 7}], "days_without_mail"),
    ([{"cooldown_days": {"default": 7}, "mails": ["picks"], "campaigns": {}, "changes": {}}], "variants"),
    (["picks"], "kinds_in_use rankings_in_use tables_that_grow_old words_in_braces"),
    ({"a_column": {}}, "columns_of columns_of_items shop_columns"),
]

for _result, _names in _STAND_INS:
    globals().update(dict.fromkeys(_names.split(), lambda *_, _result=_result, **__: _result))


def setting(name: str) -> object:
    return ["a_list"] if name == "consent_lists" else 1


def numbers_up_to(_: object, alias: str) -> str:
    return f"a_table as {alias}"


split_on_commas = numbers_up_to
