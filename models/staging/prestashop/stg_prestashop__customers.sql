with

merged as (

    select
        customer_id,
        max(id_customer) as latest_id,
        min(is_guest) as is_guest,
        max(is_enabled) as is_enabled

    from {{ ref('stg_prestashop__people') }}
    group by customer_id

),

subscribers as (

    select distinct {{ guest_id('email') }} as guest_id from {{ ref('stg_prestashop__consent') }}

)

select
    merged.customer_id,
    concat_ws(' ', latest.firstname, latest.lastname) as name,
    latest.email,
    merged.is_enabled and subscribers.guest_id is not null as is_active,
    latest.firstname as first_name,
    -- PrestaShop's codes for the likes of British English, such as gb, name no language.
    case when lang.iso_code = left(lang.locale, 2) then lang.iso_code else lang.locale end as language,
    merged.is_guest,
    latest.id_default_group as group_id

from merged
inner join {{ prefixed_table('prestashop', 'customer') }} as latest on merged.latest_id = latest.id_customer
left join {{ prefixed_table('prestashop', 'lang') }} as lang on latest.id_lang = lang.id_lang
left join subscribers on subscribers.guest_id = {{ guest_id('latest.email') }}
