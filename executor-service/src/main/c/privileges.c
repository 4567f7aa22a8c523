#include "privileges.h"

#include <grp.h>
#include <linux/capability.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "fail.h"

static void leave_root(uid_t user) {
  for (int capability = 0; prctl(PR_CAPBSET_READ, capability) >= 0; capability++) {
    if (prctl(PR_CAPBSET_DROP, capability) != 0) fail("cannot drop a capability");
  }
  if (setgroups(0, NULL) != 0 || setresgid(user, user, user) != 0 || setresuid(user, user, user) != 0) {
    fail("cannot stop being root");
  }
}

void privileges_drop(uid_t user) {
  if (geteuid() == 0) leave_root(user);
  if (getuid() != user || geteuid() != user) refuse("the sandbox started as another user than was asked");

  struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, 0};
  struct __user_cap_data_struct none[_LINUX_CAPABILITY_U32S_3] = {{0}};
  if (syscall(SYS_capset, &header, none) != 0) fail("cannot drop capabilities");
  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0) fail("cannot forbid new privileges");
  /* This also closes /proc/1/fd and /proc/1/mem to commands, which have the same user. */
  if (prctl(PR_SET_DUMPABLE, 0) != 0) fail("cannot stop being traceable");
  umask(022);
}
