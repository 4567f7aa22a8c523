version: 1
workspace:
  mode: ephemeral
  checkpoints: true
  writable_paths:
    - /workspace/project
  readonly_paths: []
  scratch_paths:
    - /workspace/project/node_modules
  hidden_paths:
    - /workspace/project/.env
sandbox:
  runtime: bubblewrap
  record_reads: false
  preview_ports: []
commands:
  default: auto_allow
  auto_allow: []
  require_approval:
    - rule: touch
      reason: It makes a file.
  deny:
    - rule: rm -r /
      reason: "It wipes the sandbox or the whole checkout; name what is to go."
    - rule: rm -r ~
      reason: "It wipes the sandbox or the whole checkout; name what is to go."
    - rule: rm -r /workspace
      reason: "It wipes the sandbox or the whole checkout; name what is to go."
    - rule: rm -r /workspace/project
      reason: "It wipes the sandbox or the whole checkout; name what is to go."
    - rule: rm --no-preserve-root
      reason: "It wipes the sandbox or the whole checkout; name what is to go."
    - rule: chmod -R /
      reason: It damages a machine.
    - rule: chown -R /
      reason: It damages a machine.
    - rule: mkfs
      reason: It damages a machine.
    - rule: wipefs
      reason: It damages a machine.
    - rule: fdisk
      reason: It damages a machine.
    - rule: shutdown
      reason: It damages a machine.
    - rule: reboot
      reason: It damages a machine.
    - rule: poweroff
      reason: It damages a machine.
    - rule: halt
      reason: It damages a machine.
    - uname
network:
  default: deny
  allow:
    - {host: own.test, purpose: other, methods: [GET], paths: [/healthz], connect_to: "127.0.0.1:46531"}
packages:
  lockfile: required
  install_scripts: auto_allow
  system: require_approval
limits:
  command_timeout: 10m
  run_timeout: 2h
  approval_timeout: 1h
  output: 8m
  memory: 4g
  processes: 4096
  actions: 50000
  waiting_approvals: 20
  idle_timeout: 1h
artifacts:
  capture:
    - test-results
review:
  approvals: 1
  self_approval: all
  sensitive_kinds: []
  sensitive_paths:
    - kind: ci
      paths: [".github/workflows", ".github/actions", ".github/dependabot.y*ml", ".circleci", ".buildkite", ".woodpecker*", ".gitlab-ci.y*ml", ".gitlab/ci", ".gitea/workflows", ".forgejo/workflows", ".ci", ".travis.yml", ".drone.yml", azure-pipelines*.y*ml, bitbucket-pipelines.yml, cloudbuild*.y*ml, buildspec*.y*ml, Jenkinsfile*, CODEOWNERS, ".husky", ".githooks", ".pre-commit-config.yaml", lefthook.y*ml, action.y*ml]
      approvals: 1
    - kind: deployment
      paths: [deploy, deploy.*, deployment, deployments, infra, k8s, kubernetes, helm, terraform, ansible, "*.tf", "*.tfvars", "*.bicep", Dockerfile*, "*.dockerfile", Containerfile, docker-compose*.y*ml, compose.y*ml, Chart.yaml, kustomization.y*ml, Pulumi*.y*ml, serverless.y*ml, cdk.json, Procfile, fly.toml, vercel.json, netlify.toml, wrangler.*]
      approvals: 1
    - kind: publishing
      paths: [".npmrc", ".npmignore", ".yarnrc*", ".pypirc", MANIFEST.in, ".releaserc*", release.config.*, release-please-config.json, ".goreleaser.y*ml", release.sh, publish.sh, "*.gemspec", "*.nuspec", "*.podspec", fastlane]
      approvals: 1
    - kind: authentication
      paths: [auth, auth.*, auth_*, auth-*, "*_auth.*", "*-auth.*", authn*, authz*, "*authenticat*", "*authoriz*", AuthController.*, AuthService.*, AuthProvider.*, AuthMiddleware.*, "*oauth*", oidc*, saml*, sso, jwt*, login*, "*password*", permission*, rbac*, SecurityConfig*, ".env", ".env.*", "*.pem", "*.key"]
      approvals: 1
    - kind: billing
      paths: ["*billing*", "*payment*", "*invoic*", stripe*, pricing*]
      approvals: 1
    - kind: data_access
      paths: [db, db.*, database*, dao, repositories, "*Repository.*", "*.sql", "*.prisma", ormconfig.*, knexfile.*, "*.rules"]
      approvals: 1
    - kind: migrations
      paths: [migrations, migrate, migration, alembic, alembic.ini, flyway*, liquibase*, "**/db/changelog", schema.rb]
      approvals: 1
    - kind: dependencies
      paths: [package.json, package-lock.json, npm-shrinkwrap.json, pnpm-lock.yaml, pnpm-workspace.yaml, "*.lock", "*.lockb", requirements*.txt, constraints*.txt, pyproject.toml, setup.py, setup.cfg, Pipfile, pom.xml, ".mvn", build.gradle*, settings.gradle*, libs.versions.toml, "**/gradle/wrapper", Cargo.toml, ".cargo", go.mod, go.sum, Gemfile, composer.json, "*.csproj", Package.swift, mix.exs, pubspec.yaml, vendor, ".gitmodules"]
      approvals: 1
    - kind: agent_settings
      paths: [".claude", CLAUDE.md, CLAUDE.local.md, ".codex", AGENTS.md, AGENTS.override.md, ".agents", ".mcp.json", ".cursor", ".cursorrules", ".windsurfrules", ".gemini", GEMINI.md, ".aider*", ".github/copilot-instructions.md", ".github/instructions", ".vscode", ".devcontainer", ".envrc"]
      approvals: 1
    - kind: cordon
      paths: [".cordon", ".cordon.*", cordon.y*ml, "*.cordon.y*ml", cordon-policy*]
      approvals: 1
  validate: false
  auto_approve: []
  draft_pull_request: false
  required_checks:
    - cat notes.txt
  timeout: 7d
