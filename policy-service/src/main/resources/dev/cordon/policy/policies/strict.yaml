# Only looking is free. A person approves every other command, and sees which rule it meets.
commands:
  default: require_approval
  auto_allow:
    - preset:read-only
  require_approval:
    - git push
    - preset:new-dependencies
    - preset:migrations
  deny:
    - preset:destructive
    - preset:remote-scripts
    - preset:publishing
    - preset:deployment
