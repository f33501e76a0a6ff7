# Parapet on PostgreSQL. Put its settings in a file named .env beside this one. It needs
# POSTGRES_PASSWORD and PARAPET_SECRET; make each with `openssl rand -hex 32`.
name: parapet

services:
  parapet:
    build: .
    env_file: .env
    environment:
      # These belong to the container, whatever .env says.
      PORT: 3000
      PARAPET_HOST: 0.0.0.0
      PARAPET_DATA_DIR: /data
      DATABASE_URL: postgres://parapet@database/parapet
      # Outside the URL, a password needs no escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
      PARAPET_SECRET: ${PARAPET_SECRET:?set it in .env}
    ports:
      # Loopback only, for a reverse proxy that adds TLS. Set PARAPET_URL to the address that people use.
      - ${PUBLISH_HOST:-127.0.0.1}:${PUBLISH_PORT:-3000}:3000
    networks: [default, storage]
    volumes:
      - data:/data
    depends_on:
      database:
        condition: service_healthy
    restart: unless-stopped
    init: true
    # Long enough for a call to the vendor that is under way.
    stop_grace_period: 45s
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    # Unlike the default driver, this one rotates its files.
    logging:
      driver: local

  database:
    image: postgres:17
    environment:
      POSTGRES_USER: parapet
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    networks: [storage]
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the server that sets up a new database answers on its socket too early.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, parapet]
      interval: 5s
      start_period: 1m
    restart: unless-stopped
    shm_size: 256mb
    logging:
      driver: local

networks:
  storage:
    internal: true

volumes:
  data:
  database:
