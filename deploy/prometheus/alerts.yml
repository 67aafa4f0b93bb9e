# Alert rules. They expect the scrape job to be named `liarsdice`.

groups:
  - name: liarsdice
    rules:
      - alert: LiarsdiceDown
        expr: up{job="liarsdice"} == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: The server does not answer Prometheus.
          description: Read its log, and check that the scrape sends LIARSDICE_METRICS_TOKEN.

      - alert: LiarsdiceDatabaseDown
        expr: liarsdice_database_up == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: The database does not answer.
          description: Nobody can move. Start Postgres, or look for a full disk.

      - alert: LiarsdiceRedisDown
        expr: liarsdice_redis_up == 0
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: Redis does not answer.
          description: Moves work, but news is late and notices wait. Start Redis.

      - alert: LiarsdiceSweepBehind
        expr: liarsdice_sweep_age_seconds > 15
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: The check of deadlines is behind.
          description: Check Redis, the worker and beat.

      - alert: LiarsdiceTurnsOverdue
        expr: liarsdice_overdue_turns > 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: Turns are over 15 seconds past their deadline.
          description: Search the log for "A game could not be woken", or add workers.

      - alert: LiarsdiceTournamentsOverdue
        expr: liarsdice_overdue_tournaments > 0
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: Tournaments are over a minute late.
          description: Search the log for "A tournament could not be advanced", or add workers.

      - alert: LiarsdiceOutboxBacklog
        expr: liarsdice_outbox_depth > 100
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Notices are piling up.
          description: Add a worker on the queue `deliveries`.

      - alert: LiarsdiceDeliveriesFailed
        expr: liarsdice_failed_deliveries > min_over_time(liarsdice_failed_deliveries[1h])
        labels: {severity: warning}
        annotations:
          summary: Notices were given up on in the last hour.
          description: Read their results in the admin.

      - alert: LiarsdiceBackupFailing
        expr: liarsdice_backup_failing == 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: The daily backup keeps failing.
          description: The admin's overview gives the cause.

      - alert: LiarsdiceBackupOld
        expr: liarsdice_backup_age_seconds > 26 * 3600
        for: 30m
        labels: {severity: critical}
        annotations:
          summary: There is no good backup from the last 26 hours.
          description: The admin's overview gives the cause.
