-- Each resource has two queries. The first reads `changed` and `changed_parts`, which are the nodes that have changed
-- and those nested in them. Its rows and the ones that are kept make `known`. The second adds, from the list of
-- `everything`, what can change without a new date and must never be old: consent, stock and prices.
-- A node is a map of its fields, in which a nested one is JSON.

set preserve_insertion_order = false;

create macro number_of(gid) as regexp_extract(gid, '/(\d+)', 1);

create macro listed(list) as array_to_string(list::json::varchar[], ', ');

-- A title and its options can together be longer than a loaded name may be.
create macro line_name(text) as left(text, getvariable('max_label'));

create macro on_shop_clock(moment) as date_trunc('second', timezone(getvariable('zone'), moment::timestamptz));
