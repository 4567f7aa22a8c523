#include "watch.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

#include "entries.h"
#include "files.h"

enum { MAX_FOLDERS = 8192, QUIET_MS = 1000 };
enum { CHANGES = IN_CREATE | IN_MODIFY | IN_DELETE | IN_MOVE | IN_ATTRIB | IN_MOVE_SELF };

static struct watched {
  int id;
  char *below;
} folders[MAX_FOLDERS];
static size_t count;
static int queue;
static bool started;

static struct watched *find(int id) {
  for (size_t i = 0; i < count; i++) {
    if (folders[i].id == id) return &folders[i];
  }
  return NULL;
}

static int add(const char *below) {
  int id = inotify_add_watch(queue, *below ? below : ".", CHANGES | IN_ONLYDIR | IN_DONT_FOLLOW);
  if (id < 0) return errno == ENOSPC ? TOO_MANY : *below ? 0 : errno;
  if (find(id)) return 0;
  if (count == MAX_FOLDERS) return TOO_MANY;
  folders[count++] = (struct watched){id, entry_join("", below)};
  return 0;
}

/* Stops watching a folder that has left, and all under it. */
static void forget(const char *below) {
  size_t length = strlen(below);
  for (size_t i = count; i-- > 1;) {
    char *path = folders[i].below;
    if (strncmp(path, below, length) || (path[length] && path[length] != '/')) continue;
    inotify_rm_watch(queue, folders[i].id);
    free(path);
    folders[i] = folders[--count];
  }
}

static int add_tree(const char *below);

/* What a new folder held before its watch was in place has no event of its own. */
static int found(const char *below, bool is_folder, int depth) {
  (void)depth;
  if (started) entry_print("create", below);
  return is_folder ? add_tree(below) : 0;
}

static int add_tree(const char *below) {
  int error = add(below);
  return error ? error : entry_each(below, found, 0);
}

static const char *label_of(uint32_t mask) {
  if (mask & (IN_CREATE | IN_MOVED_TO)) return "create";
  if (mask & IN_DELETE) return "remove";
  if (mask & IN_MOVED_FROM) return "rename";
  return mask & IN_MODIFY ? "write" : "chmod";
}

static int hear(const struct inotify_event *event, bool recursive) {
  if (event->mask & IN_Q_OVERFLOW) return TOO_MANY;
  struct watched *folder = find(event->wd);
  if (folder == folders && (event->mask & IN_MOVE_SELF)) return ENOENT;
  if (!folder || event->len == 0) return 0;
  char *below = entry_join(folder->below, event->name);
  int error = 0;
  entry_print(label_of(event->mask), below);
  if (recursive && (event->mask & IN_ISDIR)) {
    if (event->mask & (IN_DELETE | IN_MOVED_FROM)) forget(below);
    if (event->mask & (IN_CREATE | IN_MOVED_TO)) error = add_tree(below);
  }
  free(below);
  return error;
}

/* The kernel does not tell of the removal of a folder that is some process's current one. */
static int follow(const char *path, bool recursive) {
  static char events[64 << 10] __attribute__((aligned(__alignof__(struct inotify_event))));
  for (bool quiet = true;;) {
    struct stat named, held;
    if (quiet) {
      if (stat(path, &named) != 0 || stat(".", &held) != 0 || named.st_ino != held.st_ino) return ENOENT;
      entry_print("", "");
    }
    if (fflush(stdout) != 0) return errno;
    quiet = poll(&(struct pollfd){.fd = queue, .events = POLLIN}, 1, QUIET_MS) <= 0;
    ssize_t size = quiet ? 0 : read(queue, events, sizeof events);
    for (ssize_t at = 0; at < size;) {
      const struct inotify_event *event = (const struct inotify_event *)(events + at);
      int error = hear(event, recursive);
      if (error) return error;
      at += (ssize_t)(sizeof *event + event->len);
    }
  }
}

int watch(const char *path, bool recursive) {
  int error = entry_enter(path);
  if (!error && (queue = inotify_init()) < 0) error = errno == EMFILE ? TOO_MANY : errno;
  if (!error) error = recursive ? add_tree("") : add("");
  started = true;
  return file_report(error ? error : follow(path, recursive));
}
