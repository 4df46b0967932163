{{ config(enabled=uses('traffic'), meta={'primary_key': ['item_id']}) }}

-- PAI-Rec's spelling and polarity: 1 while the item still needs exposure, 0 once it is done.
select
    item_id,
    max(case when remaining > 0 then 1 else 0 end) as is_complated

from {{ ref('item_recall') }}
where environment = 'prepub' and kind = 'quantity' and per = 'item'
group by item_id
