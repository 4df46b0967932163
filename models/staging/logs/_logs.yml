version: 2

# A log has no key: the same event may arrive twice.
models:
  - name: stg_logs__behavior
    description: One row per line of production's event log; empty if the shop keeps none.

  - name: stg_logs__debug
    description: One row per answer of the pre-release engine's module `recommend`; empty if there is no such log.
