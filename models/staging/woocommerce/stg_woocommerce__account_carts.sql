{{ config(enabled=setting('shop') == 'woocommerce' and uses('carts')) }}

{# From PHP's serialized text: s:4:"cart";s:410:"a:1:{… s:10:"product_id";i:12;s:12:"variation_id";i:0; …}"; #}
{% set line_start = literal('s:10:"product_id";i:') %}
{% set line_count = whole_quotient("(length(carts.cart) - length(replace(carts.cart, " ~ line_start ~ ", '')))", 20) %}
{% set colon, semicolon = "':'", "';'" %}

with

sessions as (

    select
        {{ as_integer(number_or_null('session_key')) }} as account_id,
        {{ byte_for_byte('session_value') }} as text,
        {{ first_match(as_text('session_value'), 's:4:"cart";s:[0-9]+:"a:') }} as heading

    from {{ prefixed_table('woocommerce', 'woocommerce_sessions') }}
    where {{ matches('session_key', '^[0-9]{1,15}$') }}

),

carts as (

    -- The cart is cut out by its length, as the lines that were removed from it look the same.
    select
        account_id,
        true as is_in_session,
        substr(
            text, instr(text, heading) + length(heading) - 2, {{ as_integer(piece('heading', colon, 4)) }}
        ) as cart

    from sessions
    where heading is not null

    union all

    select
        user_id as account_id,
        false as is_in_session,
        {{ as_text('meta_value') }} as cart

    from {{ prefixed_table('woocommerce', 'usermeta') }}
    where meta_key = '_woocommerce_persistent_cart_1' and meta_value like '%"product_id"%'

),

cart_lines as (

    select
        carts.account_id,
        carts.is_in_session,
        left({{ piece('carts.cart', line_start, 'places.number + 1') }}, 60) as line

    from carts
    cross join {{ numbers_up_to(line_count, 'places') }}

)

select
    account_id,
    is_in_session,
    {{ as_integer(number_or_null(piece('line', semicolon, 1))) }} as item_id,
    {{ as_integer(number_or_null(piece(piece('line', semicolon, 3), colon, 2))) }} as variation_id

from cart_lines
-- A plugin's own data in a line may name a product too.
where {{ matches('line', '^[0-9]+;s:12:"variation_id";i:[0-9]+;') }}
