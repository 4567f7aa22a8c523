# For a sandbox that a program drives through an SDK: the commands and packages of `default`,
# with what such programs count on. It can pause, show the usual ports, and reach a model.
workspace:
  mode: persistent
sandbox:
  preview_ports: [3000, 5000, 5173, 8000, 8080, 9223]
commands:
  default: auto_allow
  require_approval:
    - git push
    - preset:new-dependencies
    - preset:publishing
    - preset:deployment
    - preset:migrations
  deny:
    - preset:destructive
    - preset:remote-scripts
network:
  allow:
    - preset:npm
    - preset:maven
    - preset:pip
    - preset:cargo
    - preset:go
    # The models of the templates codex and claude, for which the program brings its own key.
    - {host: api.openai.com, purpose: api}
    - {host: api.anthropic.com, purpose: api}
  require_approval: [github.com, gitlab.com]

packages:
  lockfile: require_approval
