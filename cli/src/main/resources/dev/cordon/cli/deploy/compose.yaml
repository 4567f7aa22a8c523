# Adds node @{name} to compose.yaml. A changed label restarts the servers that have a new login.
services:
  node-@{name}-workspace:
    extends: {file: compose/processes.yaml, service: workspace}
    volumes: &volumes [./site/node-@{name}:/etc/cordon:ro, node-@{name}:/var/lib/cordon]
    networks: [node-@{name}]
    depends_on: &set-up
      kafka-setup: {condition: service_completed_successfully}
      s3: {condition: service_healthy}
  node-@{name}-executor:
    extends: {file: compose/processes.yaml, service: executor}
    volumes: *volumes
    networks: {node-@{name}: {aliases: [node-@{name}]}}
    depends_on: *set-up
  kafka: &joined {networks: [node-@{name}]}
  proxy: *joined
  gateway-1: *joined
  gateway-2: *joined
  registry: &told {labels: {cordon.node-@{name}: added}}
  s3: *told
  kafka-setup: *told
networks:
  node-@{name}: {}
volumes:
  node-@{name}: {}
