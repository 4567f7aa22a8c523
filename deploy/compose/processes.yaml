# What compose.yaml and the file of an added node extend.
services:
  confined:
    restart: unless-stopped
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging: {driver: local}

  cordon:
    extends: confined
    pull_policy: never
    init: true
    read_only: true
    # Libraries unpack their native parts here.
    tmpfs: ["/tmp:exec,mode=1777"]
    stop_grace_period: 60s

  workspace:
    extends: cordon
    image: localhost/cordon-workspace

  executor:
    extends: cordon
    image: localhost/cordon-executor
    # For bubblewrap. The container is still not root and has no capability, and each sandbox gets
    # Cordon's own filter of system calls.
    security_opt: [seccomp=unconfined, apparmor=unconfined, systempaths=unconfined]
