#include "command.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include "channel.h"
#include "fail.h"
#include "loop.h"
#include "process.h"
#include "stream.h"
#include "watchdog.h"

enum { KILL_AGAIN_MS = 20 };

struct command *commands;
static int child_signals = -1;
static int64_t next_sweep;

void commands_init(void) {
  /* An ignored signal would stay ignored in every command. */
  for (int number = 1; number < NSIG; number++) signal(number, SIG_DFL);
  sigset_t signals;
  sigfillset(&signals);
  sigprocmask(SIG_SETMASK, &signals, NULL);
  sigemptyset(&signals);
  sigaddset(&signals, SIGCHLD);
  child_signals = signalfd(-1, &signals, SFD_NONBLOCK | SFD_CLOEXEC);
  if (child_signals < 0) fail("cannot watch for children");
}

struct command *command_find(uint32_t id) {
  struct command *command = commands;
  while (command && (command->id != id || command->finished)) command = command->next;
  return command;
}

void command_start(const struct launch *launch) {
  struct child child;
  if (!spawn(launch, &child)) {
    send_failure(launch->id, "cannot make a process", errno);
    return;
  }
  struct command *command = allocate(sizeof *command);
  *command = (struct command){.next = commands, .id = launch->id, .child = child,
                              .terminal = launch->flags & WITH_TERMINAL,
                              .gate = {.command = launch->id, .fd = -1}};
  commands = command;
}

/* When memory runs out, the kernel should pick a command and not the guest or the node's own work. */
static void offer_to_oom_killer(pid_t pid) {
  char path[64];
  snprintf(path, sizeof path, "/proc/%d/oom_score_adj", pid);
  int fd = open(path, O_WRONLY | O_CLOEXEC);
  if (fd >= 0) dprintf(fd, "1000");
  close_fd(&fd);
}

static void on_status(void *subject, short events) {
  (void)events;
  struct command *command = subject;
  struct child *child = &command->child;
  struct status status;
  ssize_t size;
  if (child->status < 0) return;
  while ((size = spawn_receive(child->status, &status, &command->gate.fd)) > 0 && !status.error) continue;
  if (size < 0 && (errno == EAGAIN || errno == EINTR)) return;
  close_fd(&child->status);
  if (size > 0) {
    command->failed = true;
    close_fd(&child->input), close_fd(&child->output), close_fd(&child->errors);
    send_failure(command->id, status.step, status.error);
    return;
  }
  send_number(STARTED, command->id, (uint32_t)child->pid);
  offer_to_oom_killer(child->pid);
  stream_open(command->id, command->terminal ? TERMINAL : PIPE, child->output, child->input);
  if (!command->terminal) stream_open(command->id + 1, PIPE, child->errors, -1);
}

static void shell_ended(struct command *command, int status, bool alone) {
  on_status(command, 0);
  command->child.pid = 0;
  if (command->failed) return;
  stream_drain(command->id);
  stream_drain(command->id + 1);
  gate_flush(&command->gate);
  if (!alone) watchdog_count_processes();
  send_number(EXITED, command->id, (uint32_t)(WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status)));
}

static void finish(struct command *command) {
  command->finished = true;
  gate_close(&command->gate);
  if (command->failed) return;
  stream_finish(command->id);
  stream_finish(command->id + 1);
  send_frame(FINISHED, command->id, NULL, 0);
}

static void note_process(pid_t pid, uint32_t id, void *unused) {
  (void)unused;
  struct command *command = command_find(id);
  if (!command) return;
  command->seen = true;
  if (command->dying) kill(pid, SIGKILL);
}

static bool has_children(void) {
  siginfo_t info;
  return waitid(P_ALL, 0, &info, WEXITED | WNOHANG | WNOWAIT | __WALL) == 0;
}

/*
 * Kills what is dying and finishes what is gone. No fork can slip past: each process descends from a
 * child of the guest with the same tag, and that child stays listed until the guest reaps it.
 */
static void sweep(void) {
  bool needed = false;
  for (struct command *command = commands; command; command = command->next) {
    command->seen = false;
    needed |= command->dying || command->child.pid == 0;
  }
  if (needed && has_children()) processes_each(note_process, NULL);
  for (struct command *command = commands; command; command = command->next) {
    if (!command->finished && !command->seen && command->child.pid == 0) finish(command);
  }
  next_sweep = now_ms() + KILL_AGAIN_MS;
}

static void on_child(void *unused, short events) {
  (void)unused, (void)events;
  struct signalfd_siginfo info;
  while (read(child_signals, &info, sizeof info) > 0) continue;
  int status;
  /* Bounded, so that a storm of short-lived orphans cannot keep the guest from its other work. */
  for (int reaped = 0; reaped < 256; reaped++) {
    pid_t pid = waitpid(-1, &status, WNOHANG | __WALL);
    if (pid <= 0) break;
    for (struct command *command = commands; command; command = command->next) {
      if (command->child.pid != pid) continue;
      /* A child that made the guest its tracer reports its stops too. */
      if (WIFSTOPPED(status)) kill(pid, SIGKILL);
      else shell_ended(command, status, !has_children());
    }
    if (reaped == 255) raise(SIGCHLD);
  }
  sweep();
}

struct delivery {
  uint32_t command;
  int signal;
};

static void deliver(pid_t pid, uint32_t command, void *context) {
  const struct delivery *delivery = context;
  if (command == delivery->command) kill(pid, delivery->signal);
}

void command_signal(struct command *command, int signal) {
  if (signal == SIGKILL) command->dying = true;
  /* A child that has not started yet may have no tag. */
  if (command->child.status >= 0 && command->child.pid > 0) kill(command->child.pid, signal);
  else processes_each(deliver, &(struct delivery){command->id, signal});
}

void commands_gather(void) {
  bool dying = false;
  for (struct command *command = commands; command; command = command->next) dying |= command->dying;
  if (dying && now_ms() >= next_sweep) sweep();
  if (dying) loop_wake_at(next_sweep);

  for (struct command **link = &commands, *command; (command = *link);) {
    if (command->finished) {
      *link = command->next;
      free(command);
      continue;
    }
    loop_watch(command->child.status, POLLIN, on_status, command);
    gate_gather(&command->gate, command->child.status < 0);
    link = &command->next;
  }
  loop_watch(child_signals, POLLIN, on_child, NULL);
}
