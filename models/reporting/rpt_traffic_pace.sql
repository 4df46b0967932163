{{ config(enabled=uses('promotions')) }}

with

timed as (

    select
        *,
        {{ days_between('period_starts_on', today()) }} as days_gone,
        1 + {{ days_between('period_starts_on', 'period_ends_on') }} as days,
        -- A task without dates runs from 1900 to 2999, and has no pace.
        period_starts_on > date '1900-01-01' and period_ends_on < date '2999-01-01' as has_dates,
        achieved >= floor(goal + 0.5e0) as has_reached_goal

    from {{ ref('rpt_traffic_tasks') }}

),

paced as (

    -- Most mail is weekly, so only whole weeks are asked for until the last day with mail.
    select
        *,
        case
            when kind = 'share' or period_ends_on <= next_mail_day then goal
            when has_dates then floor(goal * 7 * greatest(floor(days_gone / 7e0), 0) / days)
            else 0
        end as due_by_now,
        -- One day's mail is often the whole week's, so only what would last to the week's end is called on pace.
        least(days, 7 * ceil(greatest(days_gone, 1) / 7e0)) as days_to_cover

    from timed

)

select
    environment,
    task,
    item_id,
    place,
    due_by_now,
    case
        when days_gone < 0 then 'not_begun'
        when goal > 0 and has_reached_goal and (kind = 'quantity' or period_ends_on < {{ today() }}) then 'met'
        when not has_mail then 'no_mail'
        when period_ends_on < {{ today() }} then 'missed'
        when cause in ('no item meets the condition', 'not available') then 'behind'
        when achieved < floor(due_by_now + 0.5e0) and goal - shortfall < due_by_now then 'behind'
        when kind = 'share' and goal > 0 and has_reached_goal then 'on_pace'
        when kind = 'quantity' and has_dates and achieved * days >= goal * days_to_cover and goal > 0 then 'on_pace'
        else 'under_way'
    end as standing,
    case cause
        when 'no item meets the condition' then 'Mend the condition in items.'
        when 'not available' then 'Restock it, or take it out of the task.'
        when 'the task has ended' then 'To go on, set a later ends_on.'
        when 'no day with mail is left' then 'Set a later ends_on, or take a day out of days_without_mail.'
        when 'nobody in the audience is due' then 'Wait for the next mail, shorten cooldown_days or widen customers.'
        when 'too few in the audience are due' then 'Allow more time, shorten cooldown_days or lower the target.'
        when 'too few have not bought or been mailed it' then 'Add items or customers to the task, or lower the target.'
        when 'other promotions or caps leave too few slots' then 'Raise promoted_picks, or lower a target.'
    end as remedy

from paced
