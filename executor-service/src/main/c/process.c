#include "process.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "channel.h"
#include "fail.h"

enum { FORKED_WITHOUT_EXEC = 0x40, MAX_LISTING = 192 << 10 };

/* Tags sit far above any real limit, in case a program takes the value at its word. */
static const rlim_t TAG_BASE = (rlim_t)1 << 60;
static uint32_t resource;
static DIR *proc;

/* gVisor lets a process set only some limits. */
void tag_choose(void) {
  static const uint32_t unused[] = {RLIMIT_LOCKS, RLIMIT_RSS};
  proc = opendir("/proc");
  if (!proc) fail("cannot read /proc");
  for (size_t i = 0; i < sizeof unused / sizeof *unused; i++) {
    resource = unused[i];
    if (setrlimit(resource, &(struct rlimit){2 * TAG_BASE, 2 * TAG_BASE}) == 0) return;
  }
  fail("cannot set a resource limit to tell commands apart");
}

uint32_t tag_resource(void) { return resource; }

bool tag_self(uint32_t command) {
  return setrlimit(resource, &(struct rlimit){TAG_BASE + command, TAG_BASE + command}) == 0;
}

void processes_each(void (*visit)(pid_t, uint32_t, void *), void *context) {
  rewinddir(proc);
  for (struct dirent *entry; (entry = readdir(proc));) {
    pid_t pid = atoi(entry->d_name);
    struct rlimit tag;
    if (pid > 1 && prlimit(pid, resource, NULL, &tag) == 0 && tag.rlim_max - TAG_BASE <= UINT32_MAX) {
      visit(pid, (uint32_t)(tag.rlim_max - TAG_BASE), context);
    }
  }
}

size_t process_file(pid_t pid, const char *name, char *text, size_t capacity) {
  char path[64];
  snprintf(path, sizeof path, "/proc/%d/%s", pid, name);
  int fd = open(path, O_RDONLY | O_CLOEXEC);
  ssize_t size = fd < 0 ? 0 : read(fd, text, capacity - 1);
  if (fd >= 0) close(fd);
  if (size < 0) size = 0;
  text[size] = 0;
  return (size_t)size;
}

uint64_t process_number(pid_t pid, const char *name, const char *label) {
  char text[4096];
  process_file(pid, name, text, sizeof text);
  const char *at = strstr(text, label);
  return at ? strtoull(at + strlen(label), NULL, 10) : 0;
}

/* A process chooses its own name, brackets and all, so the fields start after the last bracket. */
bool process_parse(const char *stat_line, struct process *process) {
  const char *fields = strrchr(stat_line, ')');
  unsigned flags;
  unsigned long ticks[4];
  if (!fields || sscanf(fields, ") %c %d %*d %*d %*d %*d %u %*u %*u %*u %*u %lu %lu %lu %lu %*d %*d %u",
                        &process->state, &process->parent, &flags, &ticks[0], &ticks[1], &ticks[2],
                        &ticks[3], &process->threads) != 8) {
    return false;
  }
  process->has_executed = !(flags & FORKED_WITHOUT_EXEC);
  process->cpu_ticks = ticks[0] + ticks[1] + ticks[2] + ticks[3];
  return true;
}

bool process_describe(pid_t pid, struct process *process) {
  char line[1024];
  return process_file(pid, "stat", line, sizeof line) > 0 && process_parse(line, process);
}

static void list_one(pid_t pid, uint32_t command, void *context) {
  struct buffer *listing = context;
  struct process process;
  char words[512];
  if (listing->size > MAX_LISTING || !process_describe(pid, &process) || process.state == 'Z') return;
  put_u32(listing, command);
  put_u32(listing, (uint32_t)pid);
  put_u32(listing, (uint32_t)process.parent);
  size_t size = process_file(pid, "cmdline", words, sizeof words);
  put_sized(listing, words, size);
}

void processes_list(uint32_t request) {
  struct buffer listing = {0};
  processes_each(list_one, &listing);
  send_buffer(PROCESSES, request, &listing);
}
