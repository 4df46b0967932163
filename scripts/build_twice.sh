#!/bin/sh
# Builds the sample shop with a traffic task, afresh and then incrementally, with the dbt that is named.
set -eu
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp "$checkout/profiles.example.yml" "$scratch/profiles.yml"
cd "$scratch"
for _ in first second; do
    PYTHONPATH="$checkout" PICKPOST_TARGET=demo PICKPOST_DB_PATH="$scratch/demo.duckdb" "$1" build --quiet \
        --project-dir "$checkout" --profiles-dir . --target-path "$scratch/target" --log-path "$scratch/logs" \
        --vars '{traffic_tasks: [{name: new, items: "release_year = 2025", target: 20, per: item, period: week}]}'
done
echo "Built twice with $1."
