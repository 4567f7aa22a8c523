#include "relay.h"

#include <errno.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { PORT = 3129, REFUSED = 2 };
enum { SEND_INPUT, OUTPUT, ERRORS, EXIT };

static char chunk[64 << 10];

static _Noreturn void give_up(void) {
  fputs("cordon: the connection to Cordon broke, so this call is refused or its result is unknown.\n", stderr);
  _exit(REFUSED);
}

static void write_all(int fd, const void *bytes, size_t size) {
  for (const char *next = bytes; size > 0;) {
    ssize_t count = write(fd, next, size);
    if (count < 0 && errno == EINTR) continue;
    if (count <= 0) give_up();
    next += count, size -= (size_t)count;
  }
}

static void read_all(int fd, void *bytes, size_t size) {
  for (char *next = bytes; size > 0;) {
    ssize_t count = read(fd, next, size);
    if (count < 0 && errno == EINTR) continue;
    if (count <= 0) give_up();
    next += count, size -= (size_t)count;
  }
}

static void send_length(int line, size_t size) { write_all(line, &(uint32_t){htonl((uint32_t)size)}, 4); }

static void send_words(int line, char **words) {
  size_t size = 0;
  for (char **word = words; *word; word++) size += strlen(*word) + 1;
  send_length(line, size);
  for (char **word = words; *word; word++) write_all(line, *word, strlen(*word) + 1);
}

static void send_input(int line) {
  for (ssize_t count = 1; count > 0;) {
    if ((count = read(STDIN_FILENO, chunk, sizeof chunk)) < 0) give_up();
    send_length(line, (size_t)count);
    write_all(line, chunk, (size_t)count);
  }
}

bool relay_is_named(const char *program) {
  static const char *const names[] = {"bash", "sh", "zsh", "cordon-hook"};
  const char *slash = strrchr(program, '/');
  for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
    if (!strcmp(slash ? slash + 1 : program, names[i])) return true;
  }
  return false;
}

_Noreturn void relay(char **words) {
  signal(SIGPIPE, SIG_IGN);
  struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons(PORT), .sin_addr = {htonl(INADDR_LOOPBACK)}};
  int line = socket(AF_INET, SOCK_STREAM, 0);
  if (line < 0 || connect(line, (struct sockaddr *)&address, sizeof address) != 0) give_up();
  setsockopt(line, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
  send_words(line, words);
  for (;;) {
    unsigned char type;
    uint32_t number;
    read_all(line, &type, 1);
    read_all(line, &number, 4);
    number = ntohl(number);
    if (type == EXIT) _exit((int)number);
    if (type > EXIT || number > sizeof chunk) give_up();
    read_all(line, chunk, number);
    if (type == SEND_INPUT) send_input(line);
    else write_all(type == OUTPUT ? STDOUT_FILENO : STDERR_FILENO, chunk, number);
  }
}
