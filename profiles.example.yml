# Copy to profiles.yml. dbt and the sender both read it; the environment fills it in.
pickpost:
  target: "{{ env_var('PICKPOST_TARGET', 'demo') }}"
  outputs:
    demo: &duckdb
      type: duckdb
      path: "{{ env_var('PICKPOST_DB_PATH', 'demo.duckdb') }}"
      schema: "{{ env_var('PICKPOST_DB_SCHEMA', 'pickpost') }}"
      threads: 2
      keep_open: true
      plugins:
        # Shows dbt the ledger, which is a SQLite file beside the DuckDB file.
        - module: sender.ledger.dbt_plugin
          alias: ledger

    duckdb:
      <<: *duckdb
      path: "{{ env_var('PICKPOST_DB_PATH', 'warehouse.duckdb') }}"

    # These two types are dbt-mysql's `mysql` and `mariadb`, with ssl_ca and with batches that run side by side.
    mysql: &mysql
      type: pickpost_mysql
      server: "{{ env_var('PICKPOST_DB_HOST', '127.0.0.1') }}"
      port: "{{ env_var('PICKPOST_DB_PORT', '3306') | as_number }}"
      username: "{{ env_var('PICKPOST_DB_USER', 'pickpost') }}"
      password: "{{ env_var('DBT_ENV_SECRET_DB_PASSWORD', '') }}"
      schema: "{{ env_var('PICKPOST_DB_SCHEMA', 'pickpost') }}"
      # A PEM file with the server's authority. With it, the certificate and its host name must verify.
      ssl_ca: "{{ env_var('PICKPOST_DB_SSL_CA', '') }}"
      charset: utf8mb4
      collation: utf8mb4_bin
      threads: 2

    mariadb:
      <<: *mysql
      type: pickpost_mariadb

    trino:
      type: trino
      host: "{{ env_var('PICKPOST_DB_HOST', '127.0.0.1') }}"
      port: "{{ env_var('PICKPOST_DB_PORT', '8080') | as_number }}"
      user: "{{ env_var('PICKPOST_DB_USER', 'pickpost') }}"
      database: iceberg
      schema: "{{ env_var('PICKPOST_DB_SCHEMA', 'pickpost') }}"
      threads: 4
