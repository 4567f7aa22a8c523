# Good tasks that together use every key. JsonSchemaTest changes each value in turn.
version: 1
id: SHOP-1
source: {system: jira, key: SHOP-1, url: "https://tracker.example.com/SHOP-1"}
repo: https://git.example.com/acme/shop.git
ref: main
prompt: Mend it.
agent: claude
policy: default
deliver: pull_request
follows: SHOP-0
requested_by: ada
---
repo: ../shop
uncommitted: true
env: {TZ: UTC}
path: [.venv/bin]
metadata: {team: web}
image: node:22
template: base
setup: [npm ci]
commands: [./fix.sh]
references: [{repo: ../spec, ref: v1, at: /workspace/spec}]
---
checks: [npm test]
policy: {commands: {default: deny}}
services: [{name: db, command: ./db, port: 5432}, {name: cache, image: redis, port: 6379}]
screenshots:
  - {port: 3000, paths: [/cart], viewport: 800x600, full_page: true, command: npm start}
  - {port: 3001, viewport: {width: 800, height: 600}}
---
agent: external
