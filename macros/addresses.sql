{# Conditions on a mail address. #}

{# It stands in for the address of someone who gave none, or who has been erased. #}
{% macro is_placeholder(email) %}
    {% set patterns = [
        '^[^@]*$',
        '[.]invalid$',
        '^(anonymi[sz]ed|anonymous|deleted|dummy|erased|redacted|unknown|walk.?in|none|no.?(e?.?mail|reply))@',
        '^n/a@|^na@na[.]',
    ] %}
    {{ return(matches(comparable_address(email), patterns | join('|'))) }}
{% endmacro %}


{# A marketplace has made it up for one order. It forwards mail about that order, and forbids advertising. #}
{% macro is_marketplace_address(email) %}
    {% set domains = [
        '(m[.])?marketplace[.](amazon|kaufland|fnac)([.][a-z]{2,3}){1,2}',
        'members[.]ebay([.][a-z]{2,3}){1,2}',
        '(convos|m)[.]etsy[.]com',
        'relay[.]walmart[.]com',
        '([a-z]+[.])*mirakl[.]net',
        '(user[.])?allegro(mail|group)[.]pl',
        'verkopen[.]bol[.]com',
        'clemarche[.]com',
        'message[.]manomano[.]com',
        'scs[0-9]*[.]tiktok[a-z]*[.][a-z]+',
    ] %}
    {{ return(matches(comparable_address(email), '@(' ~ domains | join('|') ~ ')[.]?$')) }}
{% endmacro %}


{% macro comparable_address(email) %}
    {{ return('nullif(lower(trim(' ~ as_text(email) ~ ")), '')") }}
{% endmacro %}


{# The id of a customer who is known only by their address. It does not show the address, and a placeholder has none. #}
{% macro guest_id(email) %}
    {% set digits = sha256_hex("concat('guest:', " ~ comparable_address(email) ~ ')') %}
    {% set id = "concat('guest-', substr(" ~ digits ~ ', 1, 16))' %}
    {{ return(as_text('case when not ' ~ is_placeholder(email) ~ ' then ' ~ id ~ ' end', 22)) }}
{% endmacro %}


{# The same for a shop whose ids are integers. It has 16 digits, which no counter reaches. #}
{% macro guest_number(email) %}
    {% set number = 10 ** 15 ~ ' + ' ~ stable_hash([comparable_address(email)]) %}
    {{ return('case when not ' ~ is_placeholder(email) ~ ' then ' ~ number ~ ' end') }}
{% endmacro %}


{# Without case, padding or invisible characters. stg_ledger__spellings leads from here to the address's own key. #}
{% macro address_hash(email) %}
    {% set plain = remove_matches(as_text(email), '\\p{Cf}|^[\\s\\p{Z}\\p{Cf}]+|[\\s\\p{Z}\\p{Cf}]+$') %}
    {{ return(as_text(sha256_hex('nullif(lower(' ~ plain ~ "), '')"), 64)) }}
{% endmacro %}
