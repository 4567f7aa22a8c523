#include "fail.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* The kernel kills every process of a namespace whose first process exits. */
void quit(int status) { _exit(status); }

void fail(const char *what) {
  dprintf(STDERR_FILENO, "guest: %s: %s\n", what, strerror(errno));
  quit(125);
}

void refuse(const char *why) {
  dprintf(STDERR_FILENO, "guest: %s\n", why);
  quit(125);
}
