/*
 * A command's life: STARTED or FAILED, then EXITED when its shell ends, then FINISHED when its last
 * process has. Its input and output are the stream with its id; its errors are the next id.
 */
#pragma once

#include "gate.h"
#include "spawn.h"

struct usage {
  uint64_t memory, cpu_ticks, processes;
};

struct command {
  struct command *next;
  uint32_t id;
  /* `child.pid` is 0 once the shell is reaped, and `child.status` is -1 once it has started. */
  struct child child;
  bool terminal, failed, dying, finished;
  /* Scratch space for one pass over the processes. */
  bool seen;
  struct usage usage;
  struct gate gate;
};

extern struct command *commands;

void commands_init(void);
void commands_gather(void);
/* NULL if there is none, or it has finished. */
struct command *command_find(uint32_t id);
void command_start(const struct launch *);
/* Signals every process of the command. SIGKILL is repeated until none is left. */
void command_signal(struct command *, int signal);
