-- Their own, or else the pool's next after the last that this push has taken.
select
    rowid as place,
    code,
    expires_on,
    customer_id is null as is_from_the_pool

from open_codes
where rowid = coalesce(
    (
        select min(own.rowid) from open_codes as own
        where own.kind = :kind and own.customer_id = :customer_id
    ),
    (
        select min(pool.rowid) from open_codes as pool
        where pool.kind = :kind and pool.customer_id is null and pool.rowid > :last_taken
    )
)
