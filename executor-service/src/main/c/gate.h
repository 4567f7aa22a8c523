/* One command's exec gate: it holds watched programs for an answer, and reports the rest in batches. */
#pragma once

#include "wire.h"

struct gate {
  uint32_t command;
  int fd;
  /* The first exec is the guest's own, of the shell. */
  bool shell_started;
  struct hold *holds;
  struct buffer execs, reads;
  int64_t due;
  /* A caller that tries each folder of its PATH in turn is asked about once. */
  pid_t denied_caller;
  struct buffer denied_arguments;
};

/* Whether this kernel lets the guest hold an exec and read its arguments. */
bool gate_available(void);
/* Until the command is `announced`, only its shell may pass, so that no report comes before STARTED. */
void gate_gather(struct gate *, bool announced);
void gate_answer(struct gate *, uint32_t ask, bool allow, const char *reason);
void gate_flush(struct gate *);
void gate_close(struct gate *);
