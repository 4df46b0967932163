-- A push's private copy, in SQLite. Ids and times are text, and days are ordinals.
-- `further` packs an analyst's own columns.

-- From the contract, which models/push/_push.yml describes.

create table audience (
    customer_id text primary key,
    segment text,
    favorite_category text,
    language text,
    locale text,
    text_locale text,
    last_mailed_on integer,
    cooldown_began_on integer,
    cooldown_days integer,
    due_on integer,
    picks_due_on integer,
    is_held_out integer,
    value_order integer,
    send_order integer,
    variant text,
    further blob
);

create table customers (
    customer_id text primary key,
    name text,
    email text,
    address_hash text,
    first_name text,
    language text,
    is_active integer,
    is_tracked integer,
    left_out_as text,
    further blob
);

-- The hashes of the other ways to write a customer's address.
create table spellings (customer_id text, spelling_hash text);

create table people (person_id text, linked_id text);
create index people_by_person on people (person_id);

-- What was done under any of a person's ids counts for them.
create view ids as
select
    customer_id,
    customer_id as linked_id
from audience
union all
select
    person_id as customer_id,
    linked_id
from people;

create table offers (
    customer_id text,
    kind text,
    occasion text,
    priority integer,
    kind_mailed_on integer,
    has_items integer,
    has_ordinary_picks integer,
    is_ended_by_purchase integer,
    is_timely integer,
    not_before text,
    not_after text,
    as_of text,
    min_days_apart integer,
    kind_due_on integer,
    link text,
    picture text,
    further blob
);

create table offer_items (
    customer_id text,
    kind text,
    occasion text,
    item_id text,
    variant_id text,
    max_price real,
    weight real,
    is_favorite integer,
    reason_kind text,
    reason text,
    further blob
);

create table coupons (kind text, code text, expires_on integer);

-- All of a customer's rows of push_candidates in one, which is far quicker to store than twenty.
create table shortlists (customer_id text, candidates blob);
create index shortlists_by_customer on shortlists (customer_id);

-- Only what is available. In a rehearsal of prepub, its version of an item replaces production's.
create table items (
    item_id text primary key on conflict replace,
    title text,
    description text,
    price text,
    regular_price text,
    has_price_range integer,
    price_note text,
    is_private integer,
    product_id text,
    url text,
    image_url text,
    further blob
);
create index items_by_product on items (product_id);

create table item_texts (item_id text, locale text, title text, description text, url text);
create index item_texts_by_item on item_texts (item_id, locale);

create table item_variants (item_id text, variant_id text, title text, price text, regular_price text, price_note text);
create index item_variants_by_item on item_variants (item_id, variant_id);

create table new_purchases (customer_id text, item_id text, purchased_at text);

-- Those whose period holds the day.
create table quotas (
    quota_id integer,
    task_id integer,
    starts_on integer,
    ends_on integer,
    remaining real,
    share real,
    is_cap integer,
    is_for_everyone integer,
    counted_through integer
);

create table quota_items (quota_id integer, item_id text);

create table task_customers (task_id integer, customer_id text);
create index task_customers_by_customer on task_customers (customer_id);

create table promotions (
    customer_id text,
    item_id text,
    promotion_order integer,
    is_allotted integer,
    reason_kind text,
    reason text,
    further blob
);
create index promotions_by_customer on promotions (customer_id);

-- From the ledger.

-- The recent deliveries, but for those that were deferred.
create table turns (
    customer_id text,
    address_hash text,
    has_failed integer,
    kind text,
    turn_day integer,
    is_timely integer,
    hours_ago real
);

-- Of the kinds that are on offer, however long ago.
create table occasions (customer_id text, kind text, occasion text, address_hash text, turn_day integer);

create table given_codes (customer_id text, kind text, code text, expires_on integer, may_have_arrived integer);

-- What was mailed so lately that the build may not have counted it.
create table mailed_items (customer_id text, item_id text, push_day integer);

-- What was mailed since the quotas were counted.
create table quota_picks (delivery_id integer, push_day integer, customer_id text, item_id text);

-- Customers whom two pushes in a row have left deferred.
create table stuck (customer_id text primary key);

create table suppressed (address_hash text primary key);

-- Customers who have unsubscribed, complained or been forgotten.
create table leavers (customer_id text);

create table pauses (customer_id text, address_hash text, ends_on integer);
