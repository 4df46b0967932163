-- Why nobody at all can be mailed, if that is because something is broken. It looks at everyone, due or not.
with

readers as (

    select customers.email

    from audience
    inner join customers on audience.customer_id = customers.customer_id
    where customers.is_active

),

willing as (

    select customer_id

    from customers
    where is_active and left_out_as is null and customer_id not in (select barred.customer_id from barred)

)

select
    case
        when not exists (select 1 from customers) then 'The shop has no customers'
        when not exists (
            select 1 from customers
            where is_active
        ) then 'None of the shop''s customers is active'
        when not exists (select 1 from items) then 'The shop has no available items'
        -- If they have all left, nothing is broken.
        when not exists (select 1 from readers) and exists (select 1 from willing)
            then 'None of the shop''s active customers is in the audience of the last build'
        when
            exists (select 1 from readers) and not exists (
                select 1 from readers
                where is_usable(email)
            )
            then 'No customer of the audience has a usable address'
    end as fault
