{{ config(materialized='view') }}

with

typed as (

    select
        {{ as_text('lower(trim(criterion))', 32) }} as criterion,
        {{ as_text('lower(trim(compared_to))', 32) }} as compared_to,
        replace({{ as_text('times_as_important', 32) }}, ' ', '') as judgment

    from {{ ref('ahp_judgments') }}

),

judgments as (

    select
        criterion,
        compared_to,
        judgment,
        case
            when {{ matches('judgment', '^[0-9]*[.]?[0-9]+$') }} then {{ as_double('judgment') }}
            when {{ matches('judgment', '^[0-9]+/[0-9]+$') }} then {{ ratio(
                remove_matches('judgment', '/.*'), remove_matches('judgment', '.*/')
            ) }}
        end as importance

    from typed

)

select
    criterion,
    compared_to,
    importance,
    concat_ws(',', criterion, compared_to, judgment) as as_typed

from judgments

union all

select
    compared_to as criterion,
    criterion as compared_to,
    {{ ratio('1', 'importance') }} as importance,
    concat_ws(',', criterion, compared_to, judgment) as as_typed

from judgments
