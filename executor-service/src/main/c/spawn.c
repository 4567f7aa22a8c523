#include "spawn.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include "filter.h"
#include "loop.h"
#include "process.h"
#include "separation.h"
#include "settings.h"

union descriptor_message {
  struct cmsghdr header;
  char space[CMSG_SPACE(sizeof(int))];
};

static _Noreturn void give_up(int fd, const char *step, const char *subject) {
  struct status status = {.error = errno};
  snprintf(status.step, sizeof status.step, "%s%s", step, subject);
  send(fd, &status, sizeof status, MSG_NOSIGNAL);
  _exit(127);
}

static bool hand_over(int fd, int gate) {
  struct status status = {0};
  union descriptor_message control = {.space = {0}};
  control.header = (struct cmsghdr){.cmsg_len = CMSG_LEN(sizeof gate), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
  memcpy(CMSG_DATA(&control.header), &gate, sizeof gate);
  struct msghdr message = {.msg_iov = &(struct iovec){&status, sizeof status}, .msg_iovlen = 1,
                           .msg_control = &control, .msg_controllen = sizeof control};
  return sendmsg(fd, &message, MSG_NOSIGNAL) > 0;
}

ssize_t spawn_receive(int fd, struct status *status, int *gate) {
  union descriptor_message control;
  struct msghdr message = {.msg_iov = &(struct iovec){status, sizeof *status}, .msg_iovlen = 1,
                           .msg_control = &control, .msg_controllen = sizeof control};
  ssize_t size = recvmsg(fd, &message, MSG_DONTWAIT | MSG_CMSG_CLOEXEC);
  if (size > 0 && CMSG_FIRSTHDR(&message)) memcpy(gate, CMSG_DATA(&control.header), sizeof *gate);
  return size;
}

static bool limit(int resource, rlim_t value) {
  struct rlimit now;
  if (getrlimit(resource, &now) != 0) return false;
  if (value > now.rlim_max) value = now.rlim_max;
  return setrlimit(resource, &(struct rlimit){value, value}) == 0;
}

/* Never by the command's PATH, on which the workspace could put a program of its own. */
static const char *locate(const char *program) {
  static const char *const folders[] = {"/bin", "/usr/bin", "/usr/local/bin"};
  static char path[256];
  if (program[0] == '/') return program;
  for (size_t i = 0; i < sizeof folders / sizeof *folders; i++) {
    snprintf(path, sizeof path, "%s/%s", folders[i], program);
    if (access(path, X_OK) == 0) break;
  }
  return path;
}

static _Noreturn void become(const struct launch *launch, const int standard[3], int status) {
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, NULL);
  if (!tag_self(launch->id) || setsid() < 0) give_up(status, "cannot start a session", "");
  for (int fd = 0; fd < 3; fd++) {
    if (dup2(standard[fd], fd) < 0) give_up(status, "cannot connect the standard streams", "");
  }
  if ((launch->flags & WITH_TERMINAL) && ioctl(0, TIOCSCTTY, 0) != 0) give_up(status, "cannot take the terminal", "");
  if (chdir(launch->cwd) != 0) give_up(status, "cannot enter ", launch->cwd);
  if (!limit(RLIMIT_CORE, 0) || (settings.file_size && !limit(RLIMIT_FSIZE, settings.file_size)) ||
      (settings.process_rlimit && !limit(RLIMIT_NPROC, settings.process_rlimit))) {
    give_up(status, "cannot set limits", "");
  }
  if (!separation_enter()) give_up(status, "cannot keep it apart from other commands", "");
  const char *program = locate(launch->argv[0]);
  bool gated = settings.gate && !(launch->flags & UNWATCHED);
  int gate = filter_command(gated, settings.reads);
  if (gate < 0 || (gated && !hand_over(status, gate))) give_up(status, "cannot install the filter", "");
  if (gated) close(gate);
  environ = launch->env;
  if (launch->flags & BY_PATH) execvp(launch->argv[0], launch->argv);
  else execv(program, launch->argv);
  give_up(status, "cannot run ", launch->argv[0]);
}

static bool open_terminal(const struct launch *launch, struct child *child, int standard[3]) {
  char name[64];
  child->output = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
  if (child->output < 0 || unlockpt(child->output) != 0 || ptsname_r(child->output, name, sizeof name) != 0) return false;
  ioctl(child->output, TIOCSWINSZ, &(struct winsize){.ws_row = (uint16_t)launch->rows, .ws_col = (uint16_t)launch->columns});
  for (int fd = 0; fd < 3; fd++) {
    if ((standard[fd] = open(name, O_RDWR | O_NOCTTY | O_CLOEXEC)) < 0) return false;
  }
  return (child->input = fcntl(child->output, F_DUPFD_CLOEXEC, 0)) >= 0;
}

static bool open_pipe(int *read_end, int *write_end) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0) return false;
  *read_end = ends[0];
  *write_end = ends[1];
  return true;
}

static bool open_pipes(const struct launch *launch, struct child *child, int standard[3]) {
  bool input = launch->flags & WITH_INPUT ? open_pipe(&standard[0], &child->input)
                                          : (standard[0] = open("/dev/null", O_RDONLY | O_CLOEXEC)) >= 0;
  return input && open_pipe(&child->output, &standard[1]) && open_pipe(&child->errors, &standard[2]);
}

bool spawn(const struct launch *launch, struct child *child) {
  int standard[3] = {-1, -1, -1}, status[2] = {-1, -1};
  *child = (struct child){-1, -1, -1, -1, -1};
  if ((launch->flags & WITH_TERMINAL ? open_terminal : open_pipes)(launch, child, standard) &&
      socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, status) == 0 && (child->pid = fork()) == 0) {
    become(launch, standard, status[1]);
  }
  int error = errno;
  child->status = status[0];
  close_fd(&status[1]);
  for (int fd = 0; fd < 3; fd++) close_fd(&standard[fd]);
  if (child->pid < 0) {
    close_fd(&child->status), close_fd(&child->input), close_fd(&child->output), close_fd(&child->errors);
  }
  errno = error;
  return child->pid > 0;
}
