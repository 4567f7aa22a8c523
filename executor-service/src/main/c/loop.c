#include "loop.h"

#include <errno.h>
#include <time.h>
#include <unistd.h>

#include "fail.h"
#include "wire.h"

struct watch {
  loop_handler *handler;
  void *subject;
};

static struct buffer polled, watches;
static int64_t wake_at = INT64_MAX;

void loop_watch(int fd, short events, loop_handler *handler, void *subject) {
  if (fd < 0) return;
  put_bytes(&polled, &(struct pollfd){fd, events, 0}, sizeof(struct pollfd));
  put_bytes(&watches, &(struct watch){handler, subject}, sizeof(struct watch));
}

void loop_wake_at(int64_t time) {
  if (time < wake_at) wake_at = time;
}

static int timeout(void) {
  if (wake_at == INT64_MAX) return -1;
  int64_t left = wake_at - now_ms();
  return left > 0 ? (int)left : 0;
}

void loop_turn(void) {
  struct pollfd *fds = (struct pollfd *)polled.bytes;
  struct watch *watch = (struct watch *)watches.bytes;
  size_t count = polled.size / sizeof *fds;
  if (poll(fds, count, timeout()) < 0 && errno != EINTR && errno != ENOMEM) fail("cannot poll");
  for (size_t i = 0; i < count; i++) {
    if (fds[i].revents) watch[i].handler(watch[i].subject, fds[i].revents);
  }
  polled.size = watches.size = 0;
  wake_at = INT64_MAX;
}

int64_t now_ms(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

void close_fd(int *fd) {
  if (*fd >= 0) close(*fd);
  *fd = -1;
}
