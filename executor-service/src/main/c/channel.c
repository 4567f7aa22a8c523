#include "channel.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>

#include "fail.h"
#include "loop.h"

enum { READ_SIZE = 64 << 10 };

static int channel = -1;
static struct buffer received;
static void (*handle_frame)(struct frame *);

void channel_connect(const char *path, void (*handle)(struct frame *)) {
  struct sockaddr_un address = {.sun_family = AF_UNIX};
  snprintf(address.sun_path, sizeof address.sun_path, "%s", path);
  channel = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  if (channel < 0 || connect(channel, (struct sockaddr *)&address, sizeof address) != 0) {
    fail("cannot connect to the executor");
  }
  handle_frame = handle;
}

static void receive(void *unused, short events) {
  (void)unused, (void)events;
  ssize_t count = recv(channel, buffer_reserve(&received, READ_SIZE), READ_SIZE, MSG_DONTWAIT);
  if (count < 0 && (errno == EAGAIN || errno == EINTR)) return;
  if (count <= 0) quit(0);
  received.size += (size_t)count;

  size_t used = 0;
  struct frame frame;
  ssize_t size;
  while ((size = frame_parse(received.bytes + used, received.size - used, &frame)) > 0) {
    handle_frame(&frame);
    used += (size_t)size;
  }
  if (size < 0) refuse("the executor sent a frame that is too large");
  buffer_drop(&received, used);
}

void channel_gather(void) { loop_watch(channel, POLLIN, receive, NULL); }

void send_frame(uint8_t type, uint32_t id, const void *payload, size_t size) {
  uint8_t header[HEADER_SIZE];
  frame_header(header, type, id, size);
  struct iovec parts[] = {{header, sizeof header}, {(void *)payload, size}};
  while (parts[0].iov_len + parts[1].iov_len > 0) {
    ssize_t sent = sendmsg(channel, &(struct msghdr){.msg_iov = parts, .msg_iovlen = 2}, MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) quit(0);
    for (int i = 0; i < 2 && sent > 0; i++) {
      size_t done = (size_t)sent < parts[i].iov_len ? (size_t)sent : parts[i].iov_len;
      parts[i] = (struct iovec){(char *)parts[i].iov_base + done, parts[i].iov_len - done};
      sent -= (ssize_t)done;
    }
  }
}

void send_buffer(uint8_t type, uint32_t id, struct buffer *buffer) {
  send_frame(type, id, buffer->bytes, buffer->size);
  buffer_free(buffer);
}

void send_number(uint8_t type, uint32_t id, uint32_t number) {
  struct buffer payload = {0};
  put_u32(&payload, number);
  send_buffer(type, id, &payload);
}

void send_failure(uint32_t id, const char *step, int error) {
  char reason[1024];
  snprintf(reason, sizeof reason, "%s: %s", step, strerror(error));
  struct buffer payload = {0};
  put_u32(&payload, (uint32_t)error);
  put_text(&payload, reason);
  send_buffer(FAILED, id, &payload);
}
