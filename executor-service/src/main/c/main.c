/*
 * The guest: the first process of a sandbox. It starts commands for the executor, reaps them, and
 * relays their bytes over one unix socket, the channel. It guarantees that:
 *
 *  - Commands are not root, hold no capability, can gain none, and run under the system call filter.
 *  - Commands cannot reach the channel, and cannot trace, signal or limit the guest.
 *  - Every process carries its command's tag, which it cannot shed by forking or by changing its
 *    session. A command is reported finished only once no process with its tag is left.
 *  - All that a command's shell wrote is sent before its exit is.
 *  - It reads a stream only as fast as the executor grants credit, so its memory stays flat.
 *  - With the gate on, a watched program starts only after the executor has allowed it.
 *  - When the channel closes or carries a malformed frame, every process is killed and it exits.
 *
 * The same program holds a few tools. Those of files.h, entries.h, moves.h and watch.h run in the
 * sandbox like any command. `own`, `release`, `remove` and `measure` run on the node, on the folders
 * of a sandbox. Under a shell's name it is an agent's relay (relay.h).
 */
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "channel.h"
#include "command.h"
#include "entries.h"
#include "fail.h"
#include "files.h"
#include "filter.h"
#include "loop.h"
#include "moves.h"
#include "ports.h"
#include "privileges.h"
#include "process.h"
#include "relay.h"
#include "requests.h"
#include "stream.h"
#include "tree.h"
#include "watch.h"
#include "watchdog.h"

/* Leaves 0, 1 and 2 open and nothing else, so that no later descriptor is mistaken for one. */
static void tidy_descriptors(void) {
  for (int fd = 3; fd < 256; fd++) close(fd);
  int fd;
  while ((fd = open("/dev/null", O_RDWR)) >= 0 && fd <= 2) continue;
  if (fd < 0) fail("cannot open /dev/null");
  close(fd);
}

/* Programs that count on a low soft limit raise it themselves; those that need many do not. */
static void allow_many_descriptors(void) {
  struct rlimit limit;
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = limit.rlim_max < 65536 ? limit.rlim_max : 65536;
  setrlimit(RLIMIT_NOFILE, &limit);
}

static _Noreturn void serve(const char *socket_path, uid_t user) {
  if (getpid() != 1) refuse("the guest must be the first process of a sandbox");
  tidy_descriptors();
  privileges_drop(user);
  tag_choose();
  filter_sandbox();
  commands_init();
  channel_connect(socket_path, requests_handle);
  for (;;) {
    channel_gather();
    streams_gather();
    ports_gather();
    watchdog_gather();
    commands_gather();
    loop_turn();
  }
}

static uid_t parse_user(const char *text) {
  char *end;
  unsigned long user = strtoul(text, &end, 10);
  if (*end || user == 0 || user >= (uid_t)-1) refuse("the user must be a number other than 0");
  return (uid_t)user;
}

int main(int argc, char **argv) {
  if (argc > 0 && relay_is_named(argv[0])) relay(argv);
  const char *tool = argc > 2 ? argv[1] : "";
  allow_many_descriptors();
  if (!strcmp(tool, "serve") && argc == 4) serve(argv[2], parse_user(argv[3]));
  if (!strcmp(tool, "read")) return file_read(argv[2]);
  if (!strcmp(tool, "write")) return file_write(argv[2]);
  if (!strcmp(tool, "stat")) return entry_stat(argv[2]);
  if (!strcmp(tool, "list") && argc == 4) return entry_list(argv[2], atoi(argv[3]));
  if (!strcmp(tool, "watch") && argc == 4) return watch(argv[2], !strcmp(argv[3], "true"));
  if (!strcmp(tool, "folder")) return path_make_folder(argv[2]);
  if (!strcmp(tool, "move") && argc == 4) return path_move(argv[2], argv[3]);
  if (!strcmp(tool, "delete")) return path_delete(argv[2]);
  if (!strcmp(tool, "own")) return tree_own(parse_user(argv[2]), argv + 3);
  if (!strcmp(tool, "release")) return tree_release(argv + 2);
  if (!strcmp(tool, "remove")) return tree_remove(argv + 2);
  if (!strcmp(tool, "measure")) return tree_measure(argv + 2);
  refuse("this program is started by Cordon's executor");
}
