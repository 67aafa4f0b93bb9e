# The full set-up: `docker compose up`, then open http://127.0.0.1:8000/docs.
# On two API hosts: `docker compose --profile hosts up proxy`, then open http://127.0.0.1:8080/docs.

x-app: &app
  build: .
  init: true
  restart: unless-stopped
  environment: &settings
    DATABASE_URL: postgres://liarsdice@%2Fvar%2Frun%2Fpostgresql/liarsdice
    REDIS_URL: redis://redis:6379/0
    LIARSDICE_DATA_DIR: /data
    LIARSDICE_BACKUP_DIR: /backups
    # Each of these is taken from your shell or from .env, if it is set there.
    LIARSDICE_ADMIN_REQUIRE_TOTP:
    LIARSDICE_ALLOWED_HOSTS:
    LIARSDICE_BACKUP_DATABASE_URL:
    LIARSDICE_BACKUP_KEEP:
    LIARSDICE_CONTACT:
    LIARSDICE_DATABASE_POOLER:
    LIARSDICE_DEBUG:
    LIARSDICE_REGISTRATION:
    LIARSDICE_GUESTS:
    LIARSDICE_TALK_DAYS:
    LIARSDICE_AUDIT_DAYS:
    LIARSDICE_HSTS_PRELOAD:
    LIARSDICE_LOG_FORMAT:
    LIARSDICE_LOG_LEVEL:
    LIARSDICE_MAIL_FROM:
    LIARSDICE_MAIL_GAP_SECONDS:
    LIARSDICE_MAIL_WAIT_SECONDS:
    LIARSDICE_MAX_APPS:
    LIARSDICE_MAX_APP_PLAYERS:
    LIARSDICE_MAX_BLOCKS:
    LIARSDICE_MAX_OPEN_TABLES:
    LIARSDICE_MAX_PUSH_SUBSCRIPTIONS:
    LIARSDICE_MAX_TOURNAMENTS:
    LIARSDICE_MAX_TOURNAMENT_BOTS:
    LIARSDICE_MAX_CLUBS:
    LIARSDICE_MAX_CLUB_MEMBERSHIPS:
    LIARSDICE_MAX_CLUB_MEMBERS:
    LIARSDICE_MAX_CLUB_REQUESTS:
    LIARSDICE_MAX_CLUB_BARS:
    LIARSDICE_MAX_CLUB_SEASONS:
    LIARSDICE_MAX_WAITING_CONNECTIONS:
    LIARSDICE_MAX_WAITING_TICKETS:
    LIARSDICE_MAX_WEBHOOKS:
    LIARSDICE_METRICS_TOKEN:
    LIARSDICE_OUTAGE_SECONDS:
    LIARSDICE_PROXIES:
    LIARSDICE_PUBLIC_URL:
    LIARSDICE_QUEUE_LIMIT:
    LIARSDICE_RATE_ACCOUNT_MAIL:
    LIARSDICE_RATE_ACCOUNT_MAIL_ANYWHERE:
    LIARSDICE_RATE_ADDRESS:
    LIARSDICE_RATE_APP:
    LIARSDICE_RATE_APP_TOKEN:
    LIARSDICE_RATE_BULK_EXPORT:
    LIARSDICE_RATE_CONFIRMATION_MAIL:
    LIARSDICE_RATE_DEVICE_CODE:
    LIARSDICE_RATE_EXPORT:
    LIARSDICE_RATE_INVITATION:
    LIARSDICE_RATE_LIMITS:
    LIARSDICE_RATE_MESSAGE:
    LIARSDICE_RATE_NEW_APP_PLAYER:
    LIARSDICE_RATE_NEW_PUSH_SUBSCRIPTION:
    LIARSDICE_RATE_NEW_TOURNAMENT:
    LIARSDICE_RATE_NEW_WEBHOOK:
    LIARSDICE_RATE_PLAYER:
    LIARSDICE_RATE_REGISTRATION:
    LIARSDICE_RATE_RESET_MAIL:
    LIARSDICE_RATE_RESET_REQUEST:
    LIARSDICE_RATE_REVIEW:
    LIARSDICE_RATE_PUZZLE_ATTEMPT:
    LIARSDICE_RATE_PUZZLE_SEARCH:
    LIARSDICE_RATE_SEATING:
    LIARSDICE_RATE_SIGN_IN:
    LIARSDICE_RATE_TOURNAMENT_INVITATION:
    LIARSDICE_RATE_NEW_CLUB:
    LIARSDICE_RATE_CLUB_INVITATION:
    LIARSDICE_RATE_CLUB_JOINING:
    LIARSDICE_RATE_SEASON_CHANGE:
    LIARSDICE_RATE_VACATION:
    LIARSDICE_RATE_WEBHOOK_TEST:
    LIARSDICE_RATE_WRONG_DEVICE_CODE:
    LIARSDICE_RATE_WRONG_PASSWORD:
    LIARSDICE_RATE_WRONG_PASSWORD_ANYWHERE:
    LIARSDICE_SECRET_KEY:
    LIARSDICE_SMTP_URL:
    LIARSDICE_THREADS:
    LIARSDICE_UNREAD_SECONDS:
    LIARSDICE_VACATION_DAYS:
    LIARSDICE_WEBHOOKS_ALLOW_PRIVATE:
  volumes:
    - app-data:/data
    # A folder of the host must belong to user 10001.
    - ${LIARSDICE_BACKUP_DIR:-backups}:/backups
    - postgres-socket:/var/run/postgresql
  depends_on:
    migrate:
      condition: service_completed_successfully
    redis:
      condition: service_healthy

x-pooled: &pooled
  <<: *app
  profiles: [hosts]
  environment:
    <<: *settings
    DATABASE_URL: postgres://liarsdice@%2Fvar%2Frun%2Fpostgresql:6432/liarsdice
    LIARSDICE_BACKUP_DATABASE_URL: postgres://liarsdice@%2Fvar%2Frun%2Fpostgresql/liarsdice
    LIARSDICE_PROXIES: ${LIARSDICE_PROXIES:-1}
  depends_on:
    migrate:
      condition: service_completed_successfully
    redis:
      condition: service_healthy
    pgbouncer:
      condition: service_healthy

# A recent sweep shows that beat is ticking and that a worker takes its tasks.
x-sweeping: &sweeping
  test:
    - CMD
    - python
    - -c
    - |
      import json, sys
      from urllib.request import Request, urlopen
      ready = urlopen(Request("http://api:8000/readyz", headers={"Host": "localhost"}), timeout=4)
      age = json.load(ready)["last_sweep_seconds"]
      sys.exit(age is None or age > 30)
  interval: 15s
  timeout: 5s
  start_period: 60s

services:
  # Postgres has no network, and so needs no password: only a container that mounts its socket
  # can reach it.
  postgres:
    image: postgres:15
    command: ["postgres", "-c", "listen_addresses="]
    network_mode: none
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: liarsdice
      POSTGRES_HOST_AUTH_METHOD: trust
    volumes:
      - postgres-data:/var/lib/postgresql/data
      - postgres-socket:/var/run/postgresql
    healthcheck:
      # On a first start the image briefly runs a set-up server. The real one is process 1.
      test: ["CMD-SHELL", "head -n 1 $$PGDATA/postmaster.pid | grep -qx 1 && pg_isready -U liarsdice"]
      interval: 5s
      timeout: 5s
      start_period: 60s

  # Redis holds nothing that must outlive it.
  redis:
    image: redis:7
    command: ["redis-server", "--save", "", "--appendonly", "no"]
    restart: unless-stopped
    healthcheck:
      test: ["CMD", "redis-cli", "ping"]
      interval: 5s
      timeout: 5s

  migrate:
    <<: *app
    command: ["liarsdice", "migrate"]
    restart: "no"
    depends_on:
      postgres:
        condition: service_healthy

  api:
    <<: *app
    command: ["liarsdice", "serve", "--host", "0.0.0.0", "--port", "8000", "--workers", "2"]
    ports:
      - "${BIND_ADDRESS:-127.0.0.1}:${PORT:-8000}:8000"
    healthcheck: &ready
      test:
        - CMD
        - python
        - -c
        - from urllib.request import urlopen; urlopen("http://localhost:8000/readyz", timeout=4)
      interval: 10s
      timeout: 5s
      start_period: 60s

  worker:
    <<: *app
    command: ["liarsdice", "worker"]
    healthcheck: *sweeping

  beat:
    <<: *app
    command: ["liarsdice", "beat"]
    healthcheck: *sweeping

  # The profile `hosts` has these in place of `api` and `worker`.
  proxy:
    profiles: [hosts]
    image: nginx:1.28
    restart: unless-stopped
    ports:
      - "${BIND_ADDRESS:-127.0.0.1}:${PROXY_PORT:-8080}:8080"
    volumes:
      - ./deploy/nginx.conf:/etc/nginx/nginx.conf:ro
    ulimits:
      nofile: 65536
    # Give up on a peer after about 6 seconds with no sign of it, and not a quarter of an hour.
    sysctls:
      net.ipv4.tcp_retries2: 4
      net.ipv4.tcp_keepalive_time: 3
      net.ipv4.tcp_keepalive_intvl: 1
      net.ipv4.tcp_keepalive_probes: 3
    depends_on:
      api-1:
        condition: service_healthy
      api-2:
        condition: service_healthy
      worker-1:
        condition: service_started
      worker-2:
        condition: service_started
      beat:
        condition: service_started

  api-1: &host
    <<: *pooled
    command: ["liarsdice", "serve", "--host", "0.0.0.0", "--port", "8000"]
    healthcheck: *ready
    networks:
      default:
        # For the health checks of the workers and beat.
        aliases: [api]

  api-2: *host

  worker-1: &worker
    <<: *pooled
    command: ["liarsdice", "worker"]
    healthcheck: *sweeping

  worker-2: *worker

  pgbouncer:
    profiles: [hosts]
    build:
      context: deploy
      dockerfile: pgbouncer.Dockerfile
    network_mode: none
    restart: unless-stopped
    volumes:
      - postgres-socket:/var/run/postgresql
    healthcheck:
      test: ["CMD", "test", "-S", "/var/run/postgresql/.s.PGSQL.6432"]
      interval: 5s
      timeout: 5s
    depends_on:
      postgres:
        condition: service_healthy

volumes:
  app-data: # the generated secret key
  backups:
  postgres-data:
  postgres-socket:
