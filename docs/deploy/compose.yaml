# Two replicas behind HAProxy: docker compose -f docs/deploy/compose.yaml up --build
x-replica: &replica
  build: ../..
  read_only: true
  cap_drop: [ALL]
  cpus: 2
  mem_limit: 2g
  restart: unless-stopped
  stop_grace_period: 40s # the drain delay, the timeout, and some more
  environment:
    GRIDWARD_DRAIN_DELAY: "2"

services:
  one: *replica
  two: *replica
  proxy:
    image: haproxy:lts-alpine
    ports: ["127.0.0.1:8080:8080"]
    volumes: ["./haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro"]
    environment: { FRONT: ":8080", REPLICA_1: "one:8080", REPLICA_2: "two:8080" }
    depends_on:
      one: { condition: service_healthy }
      two: { condition: service_healthy }
