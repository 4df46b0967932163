with

comparisons as (

    select * from {{ ref('ahp_comparisons') }}

),

matrix as (

    -- A pair may be typed both ways, as 3 and 0.33; the geometric mean keeps the matrix reciprocal.
    select
        criterion,
        compared_to,
        case when count(*) = 1 then max(importance) else exp(avg(ln(importance))) end as importance

    from comparisons
    where criterion <> compared_to
    group by criterion, compared_to

    union all

    select distinct
        criterion,
        criterion as compared_to,
        1e0 as importance

    from comparisons

),

normalized_columns as (

    select
        criterion,
        importance / sum(importance) over (partition by compared_to) as share

    from matrix

),

weights as (

    select
        criterion,
        avg(share) as weight

    from normalized_columns
    group by criterion

),

eigenvalues as (

    select
        own.criterion,
        own.weight,
        avg(sum(matrix.importance * other.weight) / own.weight) over () as lambda_max

    from matrix
    inner join weights as own on matrix.criterion = own.criterion
    inner join weights as other on matrix.compared_to = other.criterion
    group by own.criterion, own.weight

)

-- Saaty's random index for three criteria is 0.58.
select
    criterion,
    weight,
    lambda_max,
    (lambda_max - 3) / 2 as consistency_index,
    (lambda_max - 3) / 2 / 0.58e0 as consistency_ratio

from eigenvalues
