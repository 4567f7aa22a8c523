#include "watchdog.h"

#include <signal.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "channel.h"
#include "command.h"
#include "loop.h"
#include "process.h"
#include "settings.h"

/* However many processes there are, looking takes at most a twentieth of the time. */
enum { INTERVAL_MS = 50, REST_FACTOR = 20 };
enum limit { MEMORY = 1, PROCESSES_LIMIT, CPU };

static int64_t next_look;

/* Resident pages count once for each process that shares them; the exact share is slow to read. */
static uint64_t memory_of(pid_t pid, bool exact) {
  uint64_t share = exact ? process_number(pid, "smaps_rollup", "\nPss:") << 10 : 0;
  if (share) return share;
  char line[128];
  unsigned long pages = 0;
  process_file(pid, "statm", line, sizeof line);
  return sscanf(line, "%*u %lu", &pages) == 1 ? pages * (uint64_t)getpagesize() : 0;
}

static void measure(pid_t pid, uint32_t id, void *exact) {
  struct command *command = command_find(id);
  struct process process;
  if (!command || command->dying || !process_describe(pid, &process)) return;
  command->usage.processes += process.threads ? process.threads : 1;
  command->usage.cpu_ticks += process.cpu_ticks;
  if (settings.memory) command->usage.memory += memory_of(pid, *(bool *)exact);
}

static struct usage measure_all(bool exact) {
  struct usage total = {0};
  for (struct command *command = commands; command; command = command->next) command->usage = total;
  processes_each(measure, &exact);
  for (struct command *command = commands; command; command = command->next) {
    total.memory += command->usage.memory;
    total.processes += command->usage.processes;
  }
  return total;
}

static void stop(struct command *command, enum limit limit) {
  if (command->dying) return;
  send_number(OVER_LIMIT, command->id, limit);
  command_signal(command, SIGKILL);
}

static void stop_greediest(enum limit limit) {
  struct command *greediest = commands;
  for (struct command *command = commands; command; command = command->next) {
    if (limit == MEMORY ? command->usage.memory > greediest->usage.memory
                        : command->usage.processes > greediest->usage.processes) {
      greediest = command;
    }
  }
  stop(greediest, limit);
}

static void look(void) {
  struct usage total = measure_all(false);
  if (settings.processes && total.processes > settings.processes) stop_greediest(PROCESSES_LIMIT);
  if (settings.memory && total.memory > settings.memory && measure_all(true).memory > settings.memory) {
    stop_greediest(MEMORY);
  }
  for (struct command *command = commands; command && settings.cpu_ms; command = command->next) {
    if (command->usage.cpu_ticks * 1000 / (uint64_t)sysconf(_SC_CLK_TCK) > settings.cpu_ms) stop(command, CPU);
  }
}

void watchdog_count_processes(void) {
  if (settings.processes && measure_all(false).processes + 1 > settings.processes) stop_greediest(PROCESSES_LIMIT);
}

void watchdog_gather(void) {
  if (!settings.memory && !settings.processes && !settings.cpu_ms) return;
  int64_t now = now_ms();
  if (!commands) {
    next_look = 0;
    return;
  }
  if (next_look == 0) {
    next_look = now + INTERVAL_MS;
  } else if (now >= next_look) {
    clock_t before = clock();
    look();
    int64_t rest = (int64_t)(clock() - before) * 1000 / CLOCKS_PER_SEC * REST_FACTOR;
    next_look = now_ms() + (rest > INTERVAL_MS ? rest : INTERVAL_MS);
  }
  loop_wake_at(next_look);
}
