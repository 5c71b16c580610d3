# Production on one Linux host. Settings come from .env in this folder: see pbem.env.example.
name: pbem

x-service: &service
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging: {driver: local}  # Unlike the default, it rotates.

x-pbem: &pbem
  <<: *service
  image: stein-der-weisen
  pull_policy: never  # It is built here; one of this name in a registry is not ours.
  init: true
  stop_grace_period: 20s
  tmpfs: [/tmp]
  volumes:
    - &keys ./keys:/etc/pbem:ro
  env_file: .env
  environment:
    PBEM_BASE_URL: &url ${PBEM_BASE_URL:?set it in deploy/.env}
    PBEM_SECRET_KEY: ${PBEM_SECRET_KEY:?set it in deploy/.env, from openssl rand -hex 32}
    PBEM_SMTP_URL: ${PBEM_SMTP_URL:?set it in deploy/.env}
    PBEM_PROXIES: "1"
    PBEM_BROKER_URL: redis://redis:6379/0
    PBEM_DATABASE_URL: postgresql://pbem@postgres:5432/pbem
    # Beside the URL, where no character needs escaping.
    PGPASSWORD: &password ${POSTGRES_PASSWORD:?set it in deploy/.env, from openssl rand -hex 32}
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_started}

services:
  web:
    <<: *pbem
    build: {context: .., dockerfile: deploy/Dockerfile}
    command: web --host 0.0.0.0 --port 8000 --processes 2
    ports: ["127.0.0.1:8000:8000"]
    healthcheck:
      test:
        - CMD
        - python3
        - -c
        - import urllib.request as r; r.urlopen("http://127.0.0.1:8000/healthz")
      interval: 30s
      timeout: 10s
      start_period: 60s

  worker:
    <<: *pbem
    command: worker
    deploy: {replicas: 2}

  beat:
    <<: *pbem
    command: beat

  listener:
    <<: *pbem
    command: listen --host 0.0.0.0 --port 8025
    ports: ["127.0.0.1:8025:8025"]  # For the host's Postfix. It has no TLS.

  # The operator's commands: docker compose run --rm pbem status
  pbem:
    <<: *pbem
    profiles: [commands]
    restart: "no"
    command: --help
    volumes:
      - *keys
      - ./backups:/backups

  postgres:
    <<: *service
    image: postgres:17-bookworm
    user: postgres
    shm_size: 256m
    stop_grace_period: 60s
    tmpfs: [/tmp, "/run/postgresql:mode=1777"]
    volumes: ["database:/var/lib/postgresql/data"]
    environment:
      POSTGRES_USER: pbem
      POSTGRES_PASSWORD: *password
    healthcheck:
      # By TCP: while the image sets a new database up, a passing server answers on the socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --port, "5432", --username, pbem]
      interval: 5s
      start_period: 60s

  # It holds only wake-ups and rate counters, so it may forget anything at any time.
  redis:
    <<: *service
    image: redis:7-bookworm
    user: redis
    tmpfs: [/data]
    command: redis-server --save "" --appendonly no --maxmemory 64mb --maxmemory-policy allkeys-lru

  caddy:
    <<: *service
    image: caddy:2.11
    # Behind a published port, all IPv6 visitors could appear as Docker's gateway.
    network_mode: host
    cap_add: [NET_BIND_SERVICE]
    command: caddy run --config /etc/caddy/Caddyfile
    tmpfs: [/config, /tmp]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    environment:
      PBEM_BASE_URL: *url

networks:
  default:
    ipam:
      # Fixed, since the host's Postfix sends mail for this network, and is reached at its gateway.
      config: [{subnet: 172.29.87.0/24, gateway: 172.29.87.1}]

volumes:
  database:
  certificates:
