{{ config(enabled=uses('kinds'), materialized='view') }}

{{ rows_of_kinds(is_live=true) }}
