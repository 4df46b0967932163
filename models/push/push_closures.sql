{{ config(enabled=uses('closures'), materialized='view') }}

-- A view, so that the sender sees a shop that has closed since the build.
select cause from {{ platform_model('closure') if uses('closures') }}
