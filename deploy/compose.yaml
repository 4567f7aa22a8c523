# Cordon for a team, on one machine. docs/deployment.md has the commands; `cordon deploy init site`
# comes first, and gives each container a folder of its own.
name: cordon

x-confined: &confined {file: compose/processes.yaml, service: confined}
x-cordon: &cordon {file: compose/processes.yaml, service: cordon}
x-build: &build
  context: ../target/stage
  args: [BASE]
x-probe: &probe {interval: 5s, timeout: 5s, start_period: 5m}
x-after-set-up: &after-set-up
  kafka-setup: {condition: service_completed_successfully}
  s3: {condition: service_healthy}
x-after-database: &after-database
  <<: *after-set-up
  postgres: {condition: service_healthy}

services:
  kafka:
    extends: *confined
    image: apache/kafka:4.4.0
    command:
      - bash
      - -ec
      - |
        /opt/kafka/bin/kafka-storage.sh format --ignore-formatted \
          --cluster-id "$$(cat /etc/cordon/cluster-id)" --config /etc/cordon/server.properties
        exec /opt/kafka/bin/kafka-server-start.sh /etc/cordon/server.properties
    volumes: [./site/kafka:/etc/cordon:ro, kafka:/var/lib/kafka/data]
    networks: [backing, services, node-a, node-b]
    healthcheck: {<<: *probe, test: [CMD, bash, -c, ": </dev/tcp/127.0.0.1/9093"]}
    stop_grace_period: 60s

  registry:
    extends: *confined
    image: confluentinc/cp-schema-registry:8.1.1
    command: [schema-registry-start, /etc/cordon/registry.properties]
    environment:
      SCHEMA_REGISTRY_OPTS: -Djava.security.auth.login.config=/etc/cordon/jaas.conf
    volumes: [./site/registry:/etc/cordon:ro]
    networks: [backing]
    depends_on: {kafka: {condition: service_healthy}}
    healthcheck: {<<: *probe, test: [CMD, bash, -c, ": </dev/tcp/127.0.0.1/8081"]}

  postgres:
    extends: *confined
    image: postgres:15-bookworm
    user: postgres
    # PostgreSQL takes only a key that is its own.
    command:
      - sh
      - -ec
      - |
        install -m 600 /etc/cordon/tls.pem /tmp/tls.pem
        exec docker-entrypoint.sh postgres -c ssl=on -c ssl_cert_file=/tmp/tls.pem -c ssl_key_file=/tmp/tls.pem
    environment: {POSTGRES_PASSWORD_FILE: /etc/cordon/password}
    volumes:
      - ./site/postgres:/etc/cordon:ro
      - ./site/postgres/users.sql:/docker-entrypoint-initdb.d/users.sql:ro
      - postgres:/var/lib/postgresql/data
    networks: [database]
    healthcheck: {<<: *probe, test: [CMD, pg_isready, --host=127.0.0.1]}
    stop_signal: SIGINT

  s3:
    extends: *confined
    image: chrislusf/seaweedfs:4.18
    user: seaweed
    init: true
    entrypoint: [/start]
    volumes: [./site/s3:/etc/cordon:ro, ./compose/s3:/start:ro, s3:/data]
    networks: [backing]
    healthcheck:
      <<: *probe
      test: [CMD-SHELL, test -e /tmp/bucket-made && wget -q -O /dev/null http://127.0.0.1:8333/healthz]
    stop_grace_period: 30s

  # The way in for people, and the only way to the registry and to S3.
  proxy:
    extends: *confined
    image: nginxinc/nginx-unprivileged:1.30-alpine
    entrypoint: [nginx, -e, stderr, -c, /etc/cordon/nginx.conf]
    read_only: true
    tmpfs: ["/tmp:mode=1777"]
    volumes: [./site/proxy:/etc/cordon:ro, ./proxy:/opt/cordon/proxy:ro]
    ports: ["${CORDON_HTTPS_PORT:-443}:8443"]
    networks: [backing, services, node-a, node-b]
    depends_on: {registry: {condition: service_healthy}, s3: {condition: service_healthy}}

  kafka-setup:
    extends: *cordon
    image: localhost/cordon-cli
    build: {<<: *build, target: cli}
    restart: on-failure:10
    working_dir: /etc/cordon
    command: [kafka-setup, --kafka-config, kafka.properties, --config, /etc/cordon-shared/config.yaml]
    volumes: [./site/setup:/etc/cordon:ro, ./site/shared:/etc/cordon-shared:ro]
    networks: [services]
    depends_on: [proxy]

  gateway-1:
    <<: &gateway
      extends: *cordon
      image: localhost/cordon-gateway
      networks: {services: {aliases: [gateway]}, database: {}, node-a: {}, node-b: {}}
      depends_on: *after-database
    build: {<<: *build, target: gateway}
    hostname: gateway-1
    volumes: [./site/gateway:/etc/cordon:ro, ./site/shared:/etc/cordon-shared:ro, gateway-1:/var/lib/cordon]
  gateway-2:
    <<: *gateway
    hostname: gateway-2
    volumes: [./site/gateway:/etc/cordon:ro, ./site/shared:/etc/cordon-shared:ro, gateway-2:/var/lib/cordon]

  policy-1:
    <<: &policy
      extends: *cordon
      image: localhost/cordon-policy
      networks: {services: {aliases: [policy]}, database: {}}
      depends_on: *after-database
    build: {<<: *build, target: policy}
    hostname: policy-1
    volumes: [./site/policy:/etc/cordon:ro, ./site/shared:/etc/cordon-shared:ro, policy-1:/var/lib/cordon]
  policy-2:
    <<: *policy
    hostname: policy-2
    volumes: [./site/policy:/etc/cordon:ro, ./site/shared:/etc/cordon-shared:ro, policy-2:/var/lib/cordon]

  evidence-1:
    <<: &evidence
      extends: *cordon
      image: localhost/cordon-evidence
      networks: {services: {aliases: [evidence]}, database: {}}
      depends_on: *after-database
    build: {<<: *build, target: evidence}
    hostname: evidence-1
    volumes: [./site/evidence:/etc/cordon:ro, ./site/shared:/etc/cordon-shared:ro, evidence-1:/var/lib/cordon]
  evidence-2:
    <<: *evidence
    hostname: evidence-2
    volumes: [./site/evidence:/etc/cordon:ro, ./site/shared:/etc/cordon-shared:ro, evidence-2:/var/lib/cordon]

  review-1:
    <<: &review
      extends: *cordon
      image: localhost/cordon-review
      networks: {services: {aliases: [review]}, database: {}}
      depends_on: *after-database
    build: {<<: *build, target: review}
    hostname: review-1
    volumes: [./site/review:/etc/cordon:ro, ./site/shared:/etc/cordon-shared:ro, review-1:/var/lib/cordon]
  review-2:
    <<: *review
    hostname: review-2
    volumes: [./site/review:/etc/cordon:ro, ./site/shared:/etc/cordon-shared:ro, review-2:/var/lib/cordon]

  node-a-workspace:
    extends: {file: compose/processes.yaml, service: workspace}
    build: {<<: *build, target: workspace}
    volumes: [./site/node-a:/etc/cordon:ro, node-a:/var/lib/cordon]
    networks: [node-a]
    depends_on: *after-set-up
  node-a-executor:
    extends: {file: compose/processes.yaml, service: executor}
    build: {<<: *build, target: executor}
    volumes: [./site/node-a:/etc/cordon:ro, node-a:/var/lib/cordon]
    networks: {node-a: {aliases: [node-a]}}
    depends_on: *after-set-up

  node-b-workspace:
    extends: {file: compose/processes.yaml, service: workspace}
    volumes: [./site/node-b:/etc/cordon:ro, node-b:/var/lib/cordon]
    networks: [node-b]
    depends_on: *after-set-up
  node-b-executor:
    extends: {file: compose/processes.yaml, service: executor}
    volumes: [./site/node-b:/etc/cordon:ro, node-b:/var/lib/cordon]
    networks: {node-b: {aliases: [node-b]}}
    depends_on: *after-set-up

# A node has a network of its own, with only Kafka, the proxy and the gateways on it.
networks:
  backing: {internal: true}
  database: {internal: true}
  services: {}
  node-a: {}
  node-b: {}

volumes:
  kafka: {}
  postgres: {}
  s3: {}
  gateway-1: {}
  gateway-2: {}
  policy-1: {}
  policy-2: {}
  evidence-1: {}
  evidence-2: {}
  review-1: {}
  review-2: {}
  node-a: {}
  node-b: {}
