# For `promtool test rules`. All is well for 40 minutes, and then everything goes wrong.
rule_files: [../../deploy/prometheus/alerts.yml]
tests:
  - interval: 1m
    input_series:
      - {series: 'up{job="liarsdice"}', values: 1x40 0x40}
      - {series: 'up{job="another"}', values: 0x80}
      - {series: liarsdice_database_up, values: 1x40 0x40}
      - {series: liarsdice_redis_up, values: 1x40 0x40}
      - {series: liarsdice_sweep_age_seconds, values: 1x40 16x40}
      - {series: liarsdice_overdue_turns, values: 0x40 1x40}
      - {series: liarsdice_overdue_tournaments, values: 0x40 1x40}
      - {series: liarsdice_outbox_depth, values: 100x40 101x40}
      # Old failures are pruned, which is no news.
      - {series: liarsdice_failed_deliveries, values: 9x20 5x19 6x40}
      - {series: liarsdice_backup_failing, values: 0x36 1x3 1x40}
      - {series: liarsdice_backup_age_seconds, values: 91200+60x80}
    promql_expr_test:
      - expr: ALERTS{alertstate="firing"}
        eval_time: 40m
        exp_samples: []
      - expr: count(ALERTS{alertstate="firing"})
        eval_time: 80m
        exp_samples: [{labels: "{}", value: 10}]
