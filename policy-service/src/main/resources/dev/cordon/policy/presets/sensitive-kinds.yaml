# The paths that are sensitive unless review.sensitive_kinds says otherwise. Case is ignored.
ci: [.github/workflows, .github/actions, .github/dependabot.y*ml, .circleci, .buildkite, .woodpecker*, .gitlab-ci.y*ml,
  .gitlab/ci, .gitea/workflows, .forgejo/workflows, .ci, .travis.yml, .drone.yml, azure-pipelines*.y*ml,
  bitbucket-pipelines.yml, cloudbuild*.y*ml, buildspec*.y*ml, Jenkinsfile*, CODEOWNERS, .husky, .githooks,
  .pre-commit-config.yaml, lefthook.y*ml, action.y*ml]
deployment: [deploy, deploy.*, deployment, deployments, infra, k8s, kubernetes, helm, terraform, ansible, "*.tf", "*.tfvars",
  "*.bicep", Dockerfile*, "*.dockerfile", Containerfile, docker-compose*.y*ml, compose.y*ml, Chart.yaml, kustomization.y*ml,
  Pulumi*.y*ml, serverless.y*ml, cdk.json, Procfile, fly.toml, vercel.json, netlify.toml, wrangler.*]
publishing: [.npmrc, .npmignore, .yarnrc*, .pypirc, MANIFEST.in, .releaserc*, release.config.*, release-please-config.json,
  .goreleaser.y*ml, release.sh, publish.sh, "*.gemspec", "*.nuspec", "*.podspec", fastlane]
authentication: [auth, auth.*, auth_*, auth-*, "*_auth.*", "*-auth.*", authn*, authz*, "*authenticat*", "*authoriz*",
  AuthController.*, AuthService.*, AuthProvider.*, AuthMiddleware.*, "*oauth*", oidc*, saml*, sso, jwt*, login*, "*password*",
  permission*, rbac*, SecurityConfig*, .env, .env.*, "*.pem", "*.key"]
billing: ["*billing*", "*payment*", "*invoic*", stripe*, pricing*]
data_access: [db, db.*, database*, dao, repositories, "*Repository.*", "*.sql", "*.prisma", ormconfig.*, knexfile.*, "*.rules"]
migrations: [migrations, migrate, migration, alembic, alembic.ini, flyway*, liquibase*, "**/db/changelog", schema.rb]
dependencies: [package.json, package-lock.json, npm-shrinkwrap.json, pnpm-lock.yaml, pnpm-workspace.yaml, "*.lock", "*.lockb",
  requirements*.txt, constraints*.txt, pyproject.toml, setup.py, setup.cfg, Pipfile, pom.xml, .mvn, build.gradle*,
  settings.gradle*, libs.versions.toml, "**/gradle/wrapper", Cargo.toml, .cargo, go.mod, go.sum, Gemfile, composer.json, "*.csproj",
  Package.swift, mix.exs, pubspec.yaml, vendor, .gitmodules]
agent_settings: [.claude, CLAUDE.md, CLAUDE.local.md, .codex, AGENTS.md, AGENTS.override.md, .agents, .mcp.json, .cursor, .cursorrules,
  .windsurfrules, .gemini, GEMINI.md, .aider*, .github/copilot-instructions.md, .github/instructions, .vscode, .devcontainer, .envrc]
cordon: [.cordon, .cordon.*, cordon.y*ml, "*.cordon.y*ml", cordon-policy*]
