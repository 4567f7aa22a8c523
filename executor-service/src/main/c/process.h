/*
 * The sandbox's processes, and which command each belongs to. A command's id is its tag, kept in a
 * resource limit that the kernel does not use: children inherit it, and the filter forbids changing it.
 */
#pragma once

#include "wire.h"

void tag_choose(void);
uint32_t tag_resource(void);
bool tag_self(uint32_t command);

/* Visits every process that has a tag, those that have ended and are not reaped yet too. */
void processes_each(void (*visit)(pid_t, uint32_t command, void *context), void *context);

struct process {
  char state;
  pid_t parent;
  /* False for a fork that has started no program of its own, such as a subshell. */
  bool has_executed;
  uint32_t threads;
  /* Its own and its reaped children's. */
  uint64_t cpu_ticks;
};

bool process_parse(const char *stat_line, struct process *);
bool process_describe(pid_t, struct process *);
/* Reads /proc/PID/NAME and ends it with a NUL. Returns its size, which is 0 on failure. */
size_t process_file(pid_t, const char *name, char *text, size_t capacity);
/* The number after `label` in /proc/PID/NAME, or 0. */
uint64_t process_number(pid_t, const char *name, const char *label);
/* Answers a LIST request. */
void processes_list(uint32_t request);
