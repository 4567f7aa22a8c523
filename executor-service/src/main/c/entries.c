#include "entries.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "files.h"
#include "wire.h"

/* A link has the type of what it leads to, unless that is missing. */
static char type_of(const char *path, struct stat status) {
  if (S_ISLNK(status.st_mode) && stat(path, &status) != 0) return 'l';
  return S_ISDIR(status.st_mode) ? 'd' : S_ISREG(status.st_mode) ? 'f' : 'o';
}

static void print_owner(unsigned id, unsigned own) {
  if (id == own || id == 0) {
    fputs(id == own ? " sandbox" : " root", stdout);
  } else {
    printf(" %u", id);
  }
}

static void print(const char *label, const char *path, const char *shown) {
  static char target[PATH_MAX];
  struct stat status;
  ssize_t length = 0;
  printf("%s%c", label, 0);
  if (lstat(path, &status) == 0) {
    printf("%c %u %lld %lld %ld", type_of(path, status), status.st_mode & 07777, (long long)status.st_size,
           (long long)status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
    print_owner(status.st_uid, getuid());
    print_owner(status.st_gid, getgid());
    if (S_ISLNK(status.st_mode)) length = readlink(path, target, sizeof target);
  }
  printf("%c%s%c%.*s%c", 0, shown, 0, length < 0 ? 0 : (int)length, target, 0);
}

void entry_print(const char *label, const char *below) { print(label, below, below); }

char *entry_join(const char *folder, const char *name) {
  size_t size = strlen(folder) + strlen(name) + 2;
  char *path = allocate(size);
  snprintf(path, size, "%s%s%s", folder, *folder ? "/" : "", name);
  return path;
}

int entry_enter(const char *path) {
  struct stat status;
  if (stat(path, &status) != 0) return errno;
  if (!S_ISDIR(status.st_mode)) return NOT_A_FOLDER;
  return access(path, R_OK) == 0 && chdir(path) == 0 ? 0 : errno;
}

/* A folder that has gone, or that a command could not read either, holds nothing. */
int entry_each(const char *below, int (*visit)(const char *, bool, int), int depth) {
  DIR *names = opendir(*below ? below : ".");
  if (!names) return 0;
  int error = 0;
  for (struct dirent *name; !error && (name = readdir(names));) {
    if (!strcmp(name->d_name, ".") || !strcmp(name->d_name, "..")) continue;
    char *path = entry_join(below, name->d_name);
    struct stat status;
    if (lstat(path, &status) == 0) error = visit(path, S_ISDIR(status.st_mode), depth);
    free(path);
  }
  closedir(names);
  return error;
}

static int list_one(const char *below, bool is_folder, int depth) {
  entry_print("", below);
  return is_folder && depth > 1 ? entry_each(below, list_one, depth - 1) : 0;
}

int entry_stat(const char *path) {
  struct stat status;
  if (lstat(path, &status) != 0) return file_report(errno);
  print("", path, "");
  return 0;
}

int entry_list(const char *path, int depth) {
  int error = entry_enter(path);
  return file_report(error ? error : entry_each("", list_one, depth));
}
