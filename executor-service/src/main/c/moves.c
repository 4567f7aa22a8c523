#include "moves.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "entries.h"
#include "files.h"

enum { MAX_DEPTH = 2048 };

static bool changed;
static char draft_name[48];

static bool is_dots(const char *name) { return !strcmp(name, ".") || !strcmp(name, ".."); }

static DIR *open_folder(int folder, const char *name, int depth) {
  errno = ENAMETOOLONG;
  int fd = depth < MAX_DEPTH ? openat(folder, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW) : -1;
  return fd < 0 ? NULL : fdopendir(fd);
}

static int unlink_noted(int folder, const char *name, int flags) {
  if (unlinkat(folder, name, flags) != 0) return errno;
  changed = true;
  return 0;
}

/* A folder is emptied only once the kernel says that nothing else is in the way. */
static int delete_at(int folder, const char *name, int depth) {
  struct stat status;
  if (fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW) != 0) return depth > 0 && errno == ENOENT ? 0 : errno;
  int error = unlink_noted(folder, name, S_ISDIR(status.st_mode) ? AT_REMOVEDIR : 0);
  if (error != ENOTEMPTY && error != EEXIST) return error;
  DIR *names = open_folder(folder, name, depth);
  if (!names) return errno;
  error = 0;
  for (struct dirent *inner; !error && (inner = readdir(names));) {
    if (!is_dots(inner->d_name)) error = delete_at(dirfd(names), inner->d_name, depth + 1);
  }
  closedir(names);
  return error ? error : unlink_noted(folder, name, AT_REMOVEDIR);
}

static int copy_at(int from, const char *name, int to, const char *new_name, int depth);

static int copy_folder(int from, const char *name, int to, const char *new_name, int depth) {
  DIR *names = open_folder(from, name, depth);
  if (!names) return errno;
  int copy = mkdirat(to, new_name, 0700) == 0 ? openat(to, new_name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW) : -1;
  int error = copy < 0 ? errno : 0;
  for (struct dirent *inner; !error && (inner = readdir(names));) {
    if (!strcmp(inner->d_name, draft_name)) {
      error = EINVAL; /* Into itself, by way of a second mount. */
    } else if (!is_dots(inner->d_name)) {
      error = copy_at(dirfd(names), inner->d_name, copy, inner->d_name, depth + 1);
    }
  }
  if (copy >= 0) close(copy);
  closedir(names);
  return error;
}

static int copy_file(int from, const char *name, int to, const char *new_name) {
  int source = openat(from, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
  if (source < 0) return errno;
  int copy = openat(to, new_name, O_WRONLY | O_CREAT | O_EXCL, 0600);
  int error = copy < 0 ? errno : file_copy(source, copy, -1);
  if (copy >= 0 && close(copy) != 0 && !error) error = errno;
  close(source);
  return error;
}

static int copy_at(int from, const char *name, int to, const char *new_name, int depth) {
  static char target[PATH_MAX];
  struct stat status;
  if (fstatat(from, name, &status, AT_SYMLINK_NOFOLLOW) != 0) return errno;
  if (S_ISLNK(status.st_mode)) {
    ssize_t length = readlinkat(from, name, target, sizeof target - 1);
    if (length < 0) return errno;
    target[length] = 0;
    return symlinkat(target, to, new_name) == 0 ? 0 : errno;
  }
  int error = S_ISDIR(status.st_mode)   ? copy_folder(from, name, to, new_name, depth)
              : S_ISREG(status.st_mode) ? copy_file(from, name, to, new_name)
                                        : ENXIO;
  if (error) return error;
  utimensat(to, new_name, (struct timespec[]){status.st_atim, status.st_mtim}, 0);
  return fchmodat(to, new_name, status.st_mode & 0777, 0) == 0 ? 0 : errno;
}

/* The caller frees it. */
static char *beside(const char *path, const char *name) {
  char *copy = entry_join("", path);
  char *sibling = entry_join(dirname(copy), name);
  free(copy);
  return sibling;
}

static int move_across(const char *from, const struct stat *source, const char *to) {
  struct timespec now;
  struct stat left;
  clock_gettime(CLOCK_REALTIME, &now);
  snprintf(draft_name, sizeof draft_name, ".cordon-%d-%ld", getpid(), now.tv_nsec);
  char *above = beside(from, "."), *draft = beside(to, draft_name);
  int error = access(above, W_OK) == 0 ? copy_at(AT_FDCWD, from, AT_FDCWD, draft, 0) : errno;
  if (!error && rename(draft, to) != 0) error = errno;
  if (error) delete_at(AT_FDCWD, draft, 0);
  free(above);
  free(draft);
  changed = !error;
  /* If two mounts show one file, the copy has just taken the original's place. */
  if (error || lstat(from, &left) != 0 || left.st_ino != source->st_ino) return error;
  return delete_at(AT_FDCWD, from, 0);
}

static int conclude(int error) { return file_report(error) && changed ? PARTLY_DONE : error; }

int path_make_folder(char *path) {
  struct stat status;
  if (stat(path, &status) == 0) return file_report(S_ISDIR(status.st_mode) ? EEXIST : NOT_A_FOLDER);
  int error = file_make_parents(path);
  if (!error && mkdir(path, 0777) != 0) error = errno;
  return file_report(error == ENOTDIR ? NOT_A_FOLDER : error);
}

int path_move(char *from, char *to) {
  struct stat source;
  signal(SIGXFSZ, SIG_IGN);
  int error = lstat(from, &source) == 0 ? 0 : errno;
  if (error) return file_report(error);
  error = file_make_parents(to);
  if (!error && rename(from, to) != 0) error = errno == EXDEV ? move_across(from, &source, to) : errno;
  return conclude(error == ENOTDIR ? NOT_A_FOLDER : error);
}

int path_delete(const char *path) { return conclude(delete_at(AT_FDCWD, path, 0)); }
