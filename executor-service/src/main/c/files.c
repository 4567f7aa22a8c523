#include "files.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

int file_report(int error) {
  switch (error) {
    case 0: break;
    case ENXIO: fputs("Not a regular file", stderr); break;
    case EBUSY: fputs("A mount point cannot be moved or removed", stderr); break;
    case NOT_A_FOLDER: fputs("Not a folder", stderr); break;
    case TOO_MANY: fputs("Too many folders or changes to watch", stderr); break;
    default: fputs(strerror(error), stderr);
  }
  return error;
}

int file_copy(int from, int to, int64_t size) {
  static char chunk[64 << 10];
  while (size != 0) {
    ssize_t count = read(from, chunk, size > 0 && size < (int64_t)sizeof chunk ? (size_t)size : sizeof chunk);
    if (count <= 0) return count < 0 ? errno : size < 0 ? 0 : EPIPE;
    for (ssize_t done = 0, written; done < count; done += written) {
      if ((written = write(to, chunk + done, (size_t)(count - done))) < 0) return errno;
    }
    if (size > 0) size -= count;
  }
  return 0;
}

/* Opening a pipe must not hang, and a device has no end. */
static int open_regular(const char *path, int flags, int *fd) {
  struct stat status;
  if ((*fd = open(path, flags | O_NONBLOCK | O_NOCTTY, 0666)) < 0 || fstat(*fd, &status) != 0) return errno;
  return S_ISREG(status.st_mode) ? 0 : S_ISDIR(status.st_mode) ? EISDIR : ENXIO;
}

int file_read(const char *path) {
  int fd, error = open_regular(path, O_RDONLY, &fd);
  return file_report(error ? error : file_copy(fd, STDOUT_FILENO, -1));
}

static int spool(int draft) {
  for (;;) {
    uint32_t size;
    for (size_t have = 0; have < sizeof size;) {
      ssize_t count = read(STDIN_FILENO, (char *)&size + have, sizeof size - have);
      if (count <= 0) return EPIPE;
      have += (size_t)count;
    }
    if (size == 0) return 0;
    int error = file_copy(STDIN_FILENO, draft, ntohl(size));
    if (error) return error;
  }
}

int file_make_parents(char *path) {
  for (char *slash = path; (slash = strchr(slash + 1, '/')); *slash = '/') {
    *slash = 0;
    if (access(path, F_OK) != 0 && mkdir(path, 0777) != 0 && errno != EEXIST) return errno;
  }
  return 0;
}

/* The draft has no name and is not in the workspace, so nothing of it can end up in a change. */
int file_write(char *path) {
  char name[] = "/tmp/.cordon-XXXXXX";
  signal(SIGXFSZ, SIG_IGN);
  int fd, draft = mkstemp(name);
  if (draft < 0 || unlink(name) != 0) return file_report(errno);
  int error = spool(draft);
  if (!error) error = file_make_parents(path);
  if (!error) error = open_regular(path, O_WRONLY | O_CREAT | O_TRUNC, &fd);
  if (!error) error = lseek(draft, 0, SEEK_SET) < 0 ? errno : file_copy(draft, fd, -1);
  if (!error && close(fd) != 0) error = errno;
  return file_report(error);
}
