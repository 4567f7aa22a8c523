#include "tree.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Deeper than any path can name, and well within the stack. */
enum { MAX_DEPTH = 16384 };

/* Returns 0, or -1 with errno. */
typedef int step(int folder, const char *name, const struct stat *);

static uid_t owner;
static unsigned long long bytes;
static bool failed, tolerant;

static void complain(const char *name) {
  if (errno == ENOENT || tolerant) return;
  if (!failed) fprintf(stderr, "%s: %s\n", name, strerror(errno));
  failed = true;
}

static void walk(int folder, const char *name, step *before, step *after, int depth) {
  struct stat status;
  if (fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW) != 0 || before(folder, name, &status) != 0) {
    complain(name);
    return;
  }
  if (S_ISDIR(status.st_mode)) {
    errno = ENAMETOOLONG;
    int fd = depth < MAX_DEPTH ? openat(folder, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW) : -1;
    DIR *entries = fd < 0 ? NULL : fdopendir(fd);
    if (!entries) {
      complain(name);
      return;
    }
    for (struct dirent *entry; (entry = readdir(entries));) {
      if (strcmp(entry->d_name, ".") && strcmp(entry->d_name, "..")) walk(fd, entry->d_name, before, after, depth + 1);
    }
    closedir(entries);
  }
  if (after && after(folder, name, &status) != 0) complain(name);
}

static int walk_all(char **folders, step *before, step *after) {
  for (; *folders; folders++) walk(AT_FDCWD, *folders, before, after, 0);
  return failed;
}

/* A file of root's with a second name may be shared with something outside, and stays root's. */
static int own(int folder, const char *name, const struct stat *status) {
  bool shared = status->st_uid == 0 && status->st_nlink > 1 && !S_ISDIR(status->st_mode);
  if (shared || (status->st_uid == owner && status->st_gid == owner)) return 0;
  return fchownat(folder, name, owner, owner, AT_SYMLINK_NOFOLLOW);
}

static int release(int folder, const char *name, const struct stat *status) {
  mode_t needed = S_ISDIR(status->st_mode) ? S_IRWXU : S_ISREG(status->st_mode) ? S_IRUSR : 0;
  return (status->st_mode & needed) == needed ? 0 : fchmodat(folder, name, (status->st_mode & 07777) | needed, 0);
}

static int release_folder(int folder, const char *name, const struct stat *status) {
  return S_ISDIR(status->st_mode) ? release(folder, name, status) : 0;
}

static int unlink_entry(int folder, const char *name, const struct stat *status) {
  return unlinkat(folder, name, S_ISDIR(status->st_mode) ? AT_REMOVEDIR : 0);
}

/* Every entry counts for something, since empty files use up a disk too. */
static int measure(int folder, const char *name, const struct stat *status) {
  (void)folder, (void)name;
  nlink_t names = S_ISDIR(status->st_mode) || status->st_nlink == 0 ? 1 : status->st_nlink;
  bytes += (unsigned long long)status->st_blocks * 512 / names + 256;
  return 0;
}

int tree_own(uid_t user, char **folders) {
  owner = user;
  return walk_all(folders, own, NULL);
}

int tree_release(char **folders) { return walk_all(folders, release, NULL); }

int tree_remove(char **folders) { return walk_all(folders, release_folder, unlink_entry); }

int tree_measure(char **folders) {
  tolerant = true;
  walk_all(folders, measure, NULL);
  return printf("%llu\n", bytes) < 0;
}
