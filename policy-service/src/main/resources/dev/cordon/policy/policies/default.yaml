# For ordinary development. The sandbox is the boundary, so building, testing, editing and
# installing what the project already declares need no question. What reaches further asks.
workspace:
  checkpoints: true
commands:
  default: auto_allow
  require_approval:
    - rule: git push
      matches: [git -C web push origin main, /usr/bin/git push]
      does_not_match: [git stash push, git commit -m push]
    - preset:new-dependencies
    - preset:publishing
    - preset:deployment
    - preset:migrations
  deny:
    - preset:destructive
    - preset:remote-scripts
network:
  # Downloads from the registries that the node is set up to use, and nothing else.
  allow: [preset:npm, preset:maven, preset:pip, preset:cargo, preset:go]

packages:
  lockfile: require_approval
