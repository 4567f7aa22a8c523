# Good policies that together use every key. JsonSchemaTest changes each value in turn.
version: 1
workspace: {mode: persistent, expires_after: 7d, keep_failed: 1h, checkpoints: true, repo_ref: main,
  writable_paths: [docs], readonly_paths: [docs/old], scratch_paths: [tmp], hidden_paths: ["*.pem"]}
agent: {provider_tools: true}
artifacts: {capture: [results/]}
evidence: {retention: 90d}
---
sandbox: {runtime: docker, image: "node:22", record_reads: true, preview_ports: [3000],
  template: {name: web, setup: [npm ci], lockfiles: [package.json]}}
limits: {command_timeout: 1m, run_timeout: 1h30m, approval_timeout: 2 hours, idle_timeout: 1h, output: 1m, memory: 1.5 GiB,
  processes: 100, cpus: 0.5, cpu_time: 1m, disk: 1g, actions: 100, waiting_approvals: 5}
---
commands:
  default: deny
  auto_allow: [npm test]
  require_approval: [{rule: [pip install], reason: Ask., except: [pip install -r *], matches: [pip install a], does_not_match: [ls]}]
  deny: [{preset: remote-scripts}]
---
commands: {auto_allow: [{preset: read-only}]}
---
commands: {auto_allow: ["preset:read-only"]}
---
commands: {deny: ["preset:remote-scripts"]}
---
network:
  default: require_approval
  deliver_code: true
  classifications: {open: [git.example.com/acme]}
  allow:
    - {host: api.example.com, purpose: api, methods: [GET], paths: [/v1/**], inspect: true, classifications: [open]}
    - {host: db.example.com, port: 5432, listen: 5432, private: true, connect_to: "other.example.com:5433"}
    - {preset: pip, classifications: [open]}
  require_approval: ["preset:npm"]
  deny: ["*.example.org"]
---
packages: {managers: [npm], lockfile: required, install_scripts: deny, trusted_scripts: [esbuild], deny: ["npm:left-pad@1.*"],
  min_release_age: 3d, system: auto_allow,
  registries: [{manager: npm, url: "https://npm.example.com/", scope: "@acme", secret: NPM_TOKEN, auth: basic}]}
secrets: {expose: [A, {name: B, commands: [npm ci]}], broker: [{name: C, host: api.example.com}], deny: ["AWS_*"]}
---
mcp_servers:
  local: {command: ./serve, env: {A: b}, default: deny, auto_allow: [read_*], require_approval: [write], deny: [drop]}
  remote: {url: "https://mcp.example.com/mcp", secret: KEY, header: X-Api-Key, connect_to: "other.example.com:443", private: true}
---
review: {approvals: 2, group: core, self_approval: none, sensitive_kinds: [ci], sensitive_approvals: 3, sensitive_group: security,
  sensitive_paths: [src/keys, {kind: ledger, paths: [src/ledger], approvals: 2, group: finance}, {kind: ci}],
  required_checks: [npm test], validate: true, draft_pull_request: true, timeout: 1d,
  auto_approve: [{repo: "https://git.example.com/acme/docs.git", risk: low}]}
