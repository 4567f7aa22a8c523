# Commands that no task has a reason to run.
- rule: [rm -r /, rm -r ~, rm -r /workspace, rm -r /workspace/project, rm --no-preserve-root]
  reason: It wipes the sandbox or the whole checkout; name what is to go.
  matches: [rm -fr /*, cd / && rm --recursive ., rm -rf "$HOME"]
  does_not_match: [rm -rf node_modules dist/*, cd build && rm -rf *]
- rule: [chmod -R /, chown -R /, mkfs, wipefs, fdisk, shutdown, reboot, poweroff, halt]
  reason: It damages a machine.
  matches: [mkfs.ext4 disk.img]
