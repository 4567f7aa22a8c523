/* What the executor asked of this sandbox, in its first frame. A limit of 0 is no limit. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct settings {
  /* Limits that the watchdog holds. */
  uint64_t memory, cpu_ms;
  uint32_t processes;
  /* Limits that each command starts under. */
  uint32_t process_rlimit, cores;
  uint64_t file_size;
  bool gate, reads;
  /* Patterns for the names of programs that wait at the gate. */
  char **watched;
};

extern struct settings settings;
