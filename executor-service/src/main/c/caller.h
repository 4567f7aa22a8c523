/* Looks into a process that is stopped in a system call. */
#pragma once

#include <limits.h>
#include <linux/seccomp.h>

#include "wire.h"

/* The file that an exec or an open names. */
struct target {
  /* As the caller wrote it, and with every link followed. */
  char path[PATH_MAX], file[PATH_MAX];
  bool regular, executable;
};

/* The caller's memory, or -1. */
int caller_open(pid_t);
/* Returns false if the path cannot be read. `file` is empty if it leads nowhere. */
bool caller_target(const struct seccomp_notif *, int memory, struct target *);
/* Appends an exec's arguments, each ended by a NUL. Returns false if they were cut short. */
bool caller_arguments(const struct seccomp_notif *, int memory, size_t limit, struct buffer *);
/* Appends the record of an exec, as EXECS and ASK carry it. */
void caller_describe(pid_t, const struct target *, const struct buffer *arguments, bool whole, struct buffer *record);
/* Writes to the caller's standard error, without ever blocking. */
bool caller_tell(pid_t, const char *line);
bool is_exec(const struct seccomp_notif *);
