#include "caller.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "loop.h"
#include "process.h"

enum { PAGE = 4096, CALL_PIDFD_GETFD = 438, MAX_ANCESTORS = 32 };

bool is_exec(const struct seccomp_notif *call) {
  return call->data.nr == SYS_execve || call->data.nr == SYS_execveat;
}

/* These calls take a folder first, and the rest of their arguments one place later. */
static int shift(const struct seccomp_notif *call) {
  return call->data.nr == SYS_execveat || call->data.nr == SYS_openat;
}

int caller_open(pid_t pid) {
  char path[64];
  snprintf(path, sizeof path, "/proc/%d/mem", pid);
  return open(path, O_RDONLY | O_CLOEXEC);
}

/* Appends a string and its NUL, a page at a time because the next page may not be mapped. */
static bool read_string(int memory, uint64_t address, size_t limit, struct buffer *into) {
  while (into->size < limit) {
    size_t wanted = PAGE - address % PAGE;
    if (wanted > limit - into->size) wanted = limit - into->size;
    uint8_t *at = buffer_reserve(into, wanted);
    ssize_t count = pread(memory, at, wanted, (off_t)address);
    if (count <= 0) return false;
    const uint8_t *end = memchr(at, 0, (size_t)count);
    into->size += end ? (size_t)(end - at) + 1 : (size_t)count;
    if (end) return true;
    address += (uint64_t)count;
  }
  return false;
}

static void read_link(const char *link, char target[PATH_MAX]) {
  ssize_t size = readlink(link, target, PATH_MAX - 1);
  target[size > 0 ? size : 0] = 0;
}

/* Spells the path so that it means to the guest what it means to the caller. */
static void from_outside(pid_t pid, int folder, const char *path, char *out, size_t size) {
  if (!strncmp(path, "/proc/self/", 11)) snprintf(out, size, "/proc/%d/%s", pid, path + 11);
  else if (!strncmp(path, "/dev/fd/", 8)) snprintf(out, size, "/proc/%d/fd/%s", pid, path + 8);
  else if (path[0] == '/') snprintf(out, size, "%s", path);
  else if (folder == AT_FDCWD) snprintf(out, size, "/proc/%d/cwd/%s", pid, path);
  else snprintf(out, size, "/proc/%d/fd/%d%s%s", pid, folder, path[0] ? "/" : "", path);
}

bool caller_target(const struct seccomp_notif *call, int memory, struct target *target) {
  struct buffer path = {0};
  bool readable = read_string(memory, call->data.args[shift(call)], PATH_MAX, &path);
  if (readable) memcpy(target->path, path.bytes, path.size);
  buffer_free(&path);
  target->file[0] = 0;
  target->regular = target->executable = false;
  if (!readable) return false;

  char spelled[PATH_MAX + 64];
  from_outside((pid_t)call->pid, shift(call) ? (int)call->data.args[0] : AT_FDCWD, target->path, spelled, sizeof spelled);
  int fd = open(spelled, O_PATH | O_CLOEXEC);
  struct stat status;
  if (fd >= 0 && fstat(fd, &status) == 0) {
    target->regular = S_ISREG(status.st_mode);
    target->executable = target->regular && (status.st_mode & 0111);
    snprintf(spelled, sizeof spelled, "/proc/self/fd/%d", fd);
    read_link(spelled, target->file);
  }
  close_fd(&fd);
  return true;
}

bool caller_arguments(const struct seccomp_notif *call, int memory, size_t limit, struct buffer *arguments) {
  for (uint64_t slot = call->data.args[shift(call) + 1], address; slot; slot += sizeof address) {
    if (pread(memory, &address, sizeof address, (off_t)slot) != sizeof address) return false;
    if (!address) break;
    if (!read_string(memory, address, limit, arguments)) return false;
  }
  return true;
}

/* The caller may be any thread of its process. */
static pid_t process_of(pid_t thread) {
  pid_t pid = (pid_t)process_number(thread, "status", "\nTgid:");
  return pid ? pid : thread;
}

/* Subshells start no program and so are never reported: the tree skips them. */
static pid_t reported_parent(pid_t pid) {
  struct process process;
  if (!process_describe(pid, &process)) return 0;
  for (int step = 0; step < MAX_ANCESTORS; step++) {
    pid = process.parent;
    if (pid <= 1 || !process_describe(pid, &process) || process.has_executed) break;
  }
  return pid;
}

void caller_describe(pid_t thread, const struct target *target, const struct buffer *arguments, bool whole, struct buffer *record) {
  char link[64], cwd[PATH_MAX];
  snprintf(link, sizeof link, "/proc/%d/cwd", thread);
  read_link(link, cwd);
  pid_t pid = process_of(thread);
  put_u32(record, (uint32_t)pid);
  put_u32(record, (uint32_t)reported_parent(pid));
  put_text(record, target->path);
  put_text(record, target->file);
  put_text(record, cwd);
  put_sized(record, arguments->bytes, arguments->size);
  put_u32(record, !whole);
}

/*
 * A pipe or a terminal is opened anew, so that it can be made non-blocking for the guest alone. A
 * socket cannot be, and a file must share the caller's offset, so those need the caller's own descriptor.
 */
bool caller_tell(pid_t thread, const char *line) {
  char link[64];
  struct stat status;
  snprintf(link, sizeof link, "/proc/%d/fd/2", thread);
  if (stat(link, &status) != 0) return false;
  int fd = -1;
  if (S_ISFIFO(status.st_mode) || S_ISCHR(status.st_mode)) {
    fd = open(link, O_WRONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
  } else {
    int process = (int)syscall(SYS_pidfd_open, process_of(thread), 0);
    if (process >= 0) fd = (int)syscall(CALL_PIDFD_GETFD, process, STDERR_FILENO, 0);
    close_fd(&process);
    if (fd >= 0 && (fstat(fd, &status) != 0 || !(S_ISREG(status.st_mode) || S_ISSOCK(status.st_mode)))) close_fd(&fd);
  }
  if (fd < 0) return false;
  ssize_t written = S_ISSOCK(status.st_mode) ? send(fd, line, strlen(line), MSG_DONTWAIT | MSG_NOSIGNAL)
                                             : write(fd, line, strlen(line));
  close(fd);
  return written > 0;
}
