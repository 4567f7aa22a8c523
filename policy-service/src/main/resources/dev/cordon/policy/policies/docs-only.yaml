# Reads the whole project and changes only docs/. The mounts and the review gate hold that line,
# so commands need no question.
workspace:
  writable_paths: [docs/]
commands:
  default: auto_allow
  require_approval:
    - git push
    - preset:new-dependencies
  deny:
    - preset:destructive
    - preset:remote-scripts
    - preset:publishing
    - preset:deployment
    - preset:migrations
