{{ config(enabled=uses('traffic'), tags='traffic') }}

select {{ literal(env_var('DBT_PICKPOST_VAR_MARKS', '')) }} as var_marks
