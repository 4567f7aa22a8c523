/* Turns a request into a process. The guest never waits for the child: it may be stopped at any point. */
#pragma once

#include "wire.h"

enum { WITH_INPUT = 1, WITH_TERMINAL = 2, UNWATCHED = 4, BY_PATH = 8 };

struct launch {
  uint32_t id, flags, columns, rows;
  char *cwd, **argv, **env;
};

/* The guest's ends of a child. */
struct child {
  pid_t pid;
  int status, input, output, errors;
};

/* What the child says on `status`, before that closes at its exec. */
struct status {
  /* When not 0, the child gave up at `step`. */
  int error;
  char step[512];
};

/* Returns false, with errno, if there is no child. */
bool spawn(const struct launch *, struct child *);
/* Returns what recvmsg does. `*gate` is set if the message carries the gate's descriptor. */
ssize_t spawn_receive(int fd, struct status *, int *gate);
