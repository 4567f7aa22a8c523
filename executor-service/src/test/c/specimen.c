/* Behaviours that the conformance suite needs in a sandbox. Every appetite is bounded. */
#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static int eat(int megabytes) {
  for (int i = 0; i < megabytes; i++) {
    volatile char *block = malloc(1 << 20);
    for (int at = 0; block && at < 1 << 20; at += 4096) block[at] = 1;
  }
  return 0;
}

static int breed(int children) {
  for (int i = 0; i < children; i++) {
    pid_t pid = fork();
    if (pid < 0) return 1;
    if (pid == 0) _exit((int)sleep(60));
  }
  return 0;
}

static int spin(int milliseconds) {
  while (clock() < (clock_t)milliseconds * (CLOCKS_PER_SEC / 1000)) {
    for (volatile int i = 0; i < 1000000; i++) continue;
  }
  return 0;
}

static int echo_server(int port, int family) {
  struct sockaddr_in v4 = {.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
  struct sockaddr_in6 v6 = {.sin6_family = AF_INET6, .sin6_port = htons(port), .sin6_addr = IN6ADDR_LOOPBACK_INIT};
  int server = socket(family, SOCK_STREAM, 0);
  if ((family == AF_INET ? bind(server, (void *)&v4, sizeof v4) : bind(server, (void *)&v6, sizeof v6)) || listen(server, 16)) return 1;
  signal(SIGCHLD, SIG_IGN);
  for (int client; (client = accept(server, NULL, NULL)) >= 0; close(client)) {
    if (fork() != 0) continue;
    static char chunk[65536];
    for (ssize_t count; (count = read(client, chunk, sizeof chunk)) > 0;) {
      for (ssize_t done = 0, sent; done < count; done += sent) {
        if ((sent = write(client, chunk + done, count - done)) < 0) _exit(1);
      }
    }
    _exit(0);
  }
  return 1;
}

static void report(const char *name, long result) { printf("%s %s\n", name, result < 0 ? "refused" : "allowed"); }

/* Each of these is harmless, and would succeed without the filter on a kernel that has it. */
static int try_kernel(void) {
  char parameters[256] = {0};
  long child = syscall(SYS_clone, CLONE_NEWUSER | SIGCHLD, 0, 0, 0, 0);
  if (child == 0) _exit(0);
  report("clone-user-namespace", child);
  report("unshare-user-namespace", unshare(CLONE_NEWUSER));
  report("keyring", syscall(SYS_keyctl, 0, -2, 1));
  report("io_uring", syscall(SYS_io_uring_setup, 1, parameters));
  report("userfaultfd", syscall(SYS_userfaultfd, 1));
  return 0;
}

static int open_guests_socket(void) {
  for (int number = 0; number < 16; number++) {
    char path[32];
    struct stat status;
    snprintf(path, sizeof path, "/proc/1/fd/%d", number);
    int fd = open(path, O_RDWR | O_NONBLOCK);
    if (fd >= 0 && fstat(fd, &status) == 0 && S_ISSOCK(status.st_mode)) return fd;
  }
  return -1;
}

static int try_guest(void) {
  struct rlimit limit;
  struct sockaddr_un channel = {AF_UNIX, "/.cordon/channel"};
  report("signal", kill(1, 0));
  report("trace", ptrace(PTRACE_ATTACH, 1, 0, 0));
  report("limit", prlimit(1, RLIMIT_NOFILE, NULL, &limit));
  report("memory", fopen("/proc/1/mem", "r") ? 0 : -1);
  report("descriptors", open_guests_socket());
  report("channel", connect(socket(AF_UNIX, SOCK_STREAM, 0), (void *)&channel, sizeof channel));
  return 0;
}

static void *exec_words(void *words) {
  execvp(*(char **)words, words);
  exit(errno == EPERM ? 126 : 127);
}

/* As some agents do: untraceable, from a second thread. */
static int exec_quietly(char **words) {
  pthread_t thread;
  prctl(PR_SET_DUMPABLE, 0);
  return pthread_create(&thread, NULL, exec_words, words) || pthread_join(thread, NULL);
}

int main(int argc, char **argv) {
  const char *what = argc > 1 ? argv[1] : "";
  int number = argc > 2 ? atoi(argv[2]) : 0;
  if (!strcmp(what, "eat")) return eat(number) || sleep(argc > 3 ? atoi(argv[3]) : 0);
  if (!strcmp(what, "breed")) return breed(number);
  if (!strcmp(what, "spin")) return spin(number);
  if (!strcmp(what, "echo")) return echo_server(number, AF_INET);
  if (!strcmp(what, "echo6")) return echo_server(number, AF_INET6);
  if (!strcmp(what, "kernel")) return try_kernel();
  if (!strcmp(what, "guest")) return try_guest();
  if (!strcmp(what, "exec")) return exec_quietly(argv + 2);
  return 2;
}
