-- Each pair of criteria needs one judgment in seeds/ahp_judgments.csv: a positive number or a fraction.
with

criteria as (

    select 'recency' as criterion
    union all
    select 'frequency' as criterion
    union all
    select 'monetary' as criterion

),

comparisons as (

    select * from {{ ref('ahp_comparisons') }}

)

select
    concat(one.criterion, ' against ', other.criterion) as judgment,
    'is missing' as problem

from criteria as one
inner join criteria as other on one.criterion < other.criterion
left join comparisons on one.criterion = comparisons.criterion and other.criterion = comparisons.compared_to
where comparisons.criterion is null

union

select
    comparisons.as_typed as judgment,
    'needs two of recency, frequency and monetary, and a number such as 5 or 1/5' as problem

from comparisons
left join criteria on comparisons.criterion = criteria.criterion
where criteria.criterion is null or coalesce(comparisons.importance, 0) <= 0

union

select
    one.as_typed as judgment,
    concat('contradicts ', other.as_typed) as problem

from comparisons as one
inner join comparisons as other on one.criterion = other.criterion and one.compared_to = other.compared_to
-- 0.33 may stand for 1/3.
where one.importance > 1.05e0 * other.importance
