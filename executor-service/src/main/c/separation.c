#include "separation.h"

#include <fcntl.h>
#include <stdint.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "loop.h"

/* Newer than some supported headers, and the same on every architecture. */
enum { CREATE_RULESET = 444, ADD_RULE = 445, RESTRICT_SELF = 446, PATH_BENEATH = 1 };

/* Linux 5.19. Any domain forbids moves between folders, unless a rule grants this right. */
static const uint64_t MAY_MOVE = 1 << 13;

static int ruleset = -1;

bool separation_prepare(void) {
  struct __attribute__((packed)) {
    uint64_t rights;
    int32_t folder;
  } everywhere = {MAY_MOVE, open("/", O_PATH | O_CLOEXEC)};
  ruleset = (int)syscall(CREATE_RULESET, &MAY_MOVE, sizeof MAY_MOVE, 0);
  if (ruleset >= 0 && syscall(ADD_RULE, ruleset, PATH_BENEATH, &everywhere, 0) != 0) close_fd(&ruleset);
  close(everywhere.folder);
  return ruleset >= 0;
}

bool separation_enter(void) { return ruleset < 0 || syscall(RESTRICT_SELF, ruleset, 0) == 0; }
