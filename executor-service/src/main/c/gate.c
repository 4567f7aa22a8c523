#include "gate.h"

#include <errno.h>
#include <fnmatch.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <unistd.h>

#include "caller.h"
#include "channel.h"
#include "filter.h"
#include "loop.h"
#include "settings.h"
#include "stream.h"

enum { BATCH_MS = 100, BATCH_SIZE = 32 << 10, REPORTED_ARGUMENTS = 4 << 10, ASKED_ARGUMENTS = 128 << 10, MAX_HOLDS = 64 };

/* Linux 6.6: the caller and the guest hand the processor straight to each other. */
#define SET_LISTENER_FLAGS SECCOMP_IOW(4, uint64_t)
enum { SYNCHRONOUS_WAKE_UP = 1 };

struct hold {
  struct hold *next;
  uint32_t ask;
  uint64_t call;
  pid_t caller;
  struct buffer arguments, record;
};

bool gate_available(void) {
  struct utsname system;
  int major = 0, minor = 0, status;
  /* A held call can be let through since Linux 5.5. */
  if (uname(&system) != 0 || sscanf(system.release, "%d.%d", &major, &minor) != 2 || major * 100 + minor < 505) return false;
  pid_t pid = fork();
  if (pid == 0) {
    if (prctl(PR_SET_DUMPABLE, 1) == 0 && filter_command(true, false) >= 0) raise(SIGSTOP);
    _exit(1);
  }
  if (pid < 0 || waitpid(pid, &status, WUNTRACED) != pid || !WIFSTOPPED(status)) return false;
  int memory = caller_open(pid);
  bool readable = memory >= 0;
  close_fd(&memory);
  kill(pid, SIGKILL);
  waitpid(pid, &status, 0);
  return readable;
}

/* Returns false if the caller is gone. */
static bool respond(const struct gate *gate, uint64_t call, int error) {
  struct seccomp_notif_resp response = {.id = call, .error = -error, .flags = error ? 0 : SECCOMP_USER_NOTIF_FLAG_CONTINUE};
  return ioctl(gate->fd, SECCOMP_IOCTL_NOTIF_SEND, &response) == 0;
}

static bool still_waits(const struct gate *gate, uint64_t call) {
  return ioctl(gate->fd, SECCOMP_IOCTL_NOTIF_ID_VALID, &call) == 0;
}

/* EPERM, because on EACCES a caller goes on along its PATH. */
static void deny(const struct gate *gate, uint64_t call, pid_t caller, const char *reason) {
  char line[2048];
  snprintf(line, sizeof line, "cordon: %.2000s\n", reason);
  if (still_waits(gate, call) && !caller_tell(caller, line) && !stream_say(gate->command + 1, line)) {
    stream_say(gate->command, line);
  }
  respond(gate, call, EPERM);
}

static bool is_watched(const char *path) {
  const char *slash = strrchr(path, '/');
  for (char **pattern = settings.watched; *pattern; pattern++) {
    if (fnmatch(*pattern, slash ? slash + 1 : path, 0) == 0) return true;
  }
  return false;
}

static void hold(struct gate *gate, const struct seccomp_notif *call, int memory, const struct target *target) {
  static uint32_t asks;
  int held = 0;
  for (struct hold *other = gate->holds; other; other = other->next) held++;
  if (held >= MAX_HOLDS) {
    deny(gate, call->id, (pid_t)call->pid, "too many programs of this command wait for a decision");
    return;
  }
  struct buffer arguments = {0}, question = {0};
  bool whole = caller_arguments(call, memory, ASKED_ARGUMENTS, &arguments);
  if (gate->denied_caller == (pid_t)call->pid && arguments.size > 0 && arguments.size == gate->denied_arguments.size &&
      !memcmp(arguments.bytes, gate->denied_arguments.bytes, arguments.size)) {
    buffer_free(&arguments);
    respond(gate, call->id, EPERM);
    return;
  }
  struct hold *hold = allocate(sizeof *hold);
  *hold = (struct hold){gate->holds, ++asks, call->id, (pid_t)call->pid, arguments, {0}};
  gate->holds = hold;
  caller_describe(hold->caller, target, &arguments, whole, &hold->record);
  put_u32(&question, hold->ask);
  put_bytes(&question, hold->record.bytes, hold->record.size);
  gate_flush(gate);
  send_buffer(ASK, gate->command, &question);
}

static void on_exec(struct gate *gate, const struct seccomp_notif *call, int memory, const struct target *target) {
  if (!target->executable) {
    /* Mostly a search along PATH. The kernel words the error, unless a watched name could slip by. */
    respond(gate, call->id, !is_watched(target->path) ? 0 : target->file[0] ? EACCES : ENOENT);
  } else if (is_watched(target->path) || is_watched(target->file)) {
    hold(gate, call, memory, target);
  } else {
    struct buffer arguments = {0};
    bool whole = caller_arguments(call, memory, REPORTED_ARGUMENTS, &arguments);
    caller_describe((pid_t)call->pid, target, &arguments, whole, &gate->execs);
    buffer_free(&arguments);
    respond(gate, call->id, 0);
  }
}

static void on_call(void *subject, short events) {
  struct gate *gate = subject;
  struct seccomp_notif call = {0};
  if (gate->fd < 0) return;
  if (!(events & POLLIN)) {
    gate_close(gate);
    return;
  }
  if (ioctl(gate->fd, SECCOMP_IOCTL_NOTIF_RECV, &call) != 0) return;
  if (!gate->shell_started) {
    ioctl(gate->fd, SET_LISTENER_FLAGS, SYNCHRONOUS_WAKE_UP);
    gate->shell_started = respond(gate, call.id, 0);
    return;
  }
  struct target target;
  int memory = caller_open((pid_t)call.pid);
  bool known = memory >= 0 && caller_target(&call, memory, &target);
  if (!is_exec(&call)) {
    if (known && target.regular && !strncmp(target.file, "/workspace/", 11)) put_text(&gate->reads, target.file);
    respond(gate, call.id, 0);
  } else if (known) {
    on_exec(gate, &call, memory, &target);
  } else {
    deny(gate, call.id, (pid_t)call.pid, "cannot read which program this is, so it may not start");
  }
  close_fd(&memory);
  if (gate->execs.size + gate->reads.size > BATCH_SIZE) gate_flush(gate);
}

static void drop(struct hold **link) {
  struct hold *hold = *link;
  *link = hold->next;
  buffer_free(&hold->arguments);
  buffer_free(&hold->record);
  free(hold);
}

void gate_answer(struct gate *gate, uint32_t ask, bool allow, const char *reason) {
  struct hold **link = &gate->holds;
  while (*link && (*link)->ask != ask) link = &(*link)->next;
  struct hold *hold = *link;
  if (!hold) return;
  if (!allow) {
    deny(gate, hold->call, hold->caller, reason);
    buffer_free(&gate->denied_arguments);
    put_bytes(&gate->denied_arguments, hold->arguments.bytes, hold->arguments.size);
    gate->denied_caller = hold->caller;
  } else if (respond(gate, hold->call, 0)) {
    gate_flush(gate);
    send_buffer(EXECS, gate->command, &hold->record);
  }
  drop(link);
}

static void withdraw_abandoned(struct gate *gate) {
  for (struct hold **link = &gate->holds; *link;) {
    if (gate->fd >= 0 && still_waits(gate, (*link)->call)) {
      link = &(*link)->next;
    } else {
      send_number(WITHDRAWN, gate->command, (*link)->ask);
      drop(link);
    }
  }
}

void gate_flush(struct gate *gate) {
  if (gate->execs.size) send_buffer(EXECS, gate->command, &gate->execs);
  if (gate->reads.size) send_buffer(READS, gate->command, &gate->reads);
}

void gate_gather(struct gate *gate, bool announced) {
  if (gate->due && now_ms() >= gate->due) {
    gate_flush(gate);
    withdraw_abandoned(gate);
    gate->due = 0;
  }
  if (!gate->due && (gate->holds || gate->execs.size || gate->reads.size)) gate->due = now_ms() + BATCH_MS;
  if (gate->due) loop_wake_at(gate->due);
  if (announced || !gate->shell_started) loop_watch(gate->fd, POLLIN, on_call, gate);
}

void gate_close(struct gate *gate) {
  close_fd(&gate->fd);
  gate_flush(gate);
  withdraw_abandoned(gate);
  buffer_free(&gate->denied_arguments);
}
