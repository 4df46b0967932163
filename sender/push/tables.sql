-- A push's private copy, in SQLite. Ids are text and days are ordinals. `further` packs an analyst's own columns.

-- From the contract, which models/push/_push.yml describes.

create table audience (
    customer_id text primary key,
    segment text,
    favorite_category text,
    language text,
    locale text,
    last_mailed_on integer,
    cooldown_began_on integer,
    cooldown_days integer,
    due_on integer,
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

create table offers (
    customer_id text,
    kind text,
    priority integer,
    kind_mailed_on integer,
    has_items integer,
    has_ordinary_picks integer,
    is_ended_by_purchase integer
);

create table offer_items (
    customer_id text,
    kind text,
    item_id text,
    variant_id text,
    weight real,
    is_favorite integer,
    reason_kind text,
    reason text,
    further blob
);
create index offer_items_by_offer on offer_items (customer_id, kind);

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

create table item_variants (item_id text, variant_id text, title text, price text, regular_price text, price_note text);
create index item_variants_by_item on item_variants (item_id, variant_id);

create table new_purchases (customer_id text, item_id text);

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

-- The recent deliveries that start a cooldown.
create table turns (customer_id text, address_hash text, has_failed integer, kind text, turn_day integer);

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
