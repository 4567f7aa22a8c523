#include "stream.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include "channel.h"
#include "fail.h"
#include "loop.h"

/* Window.java has the same numbers. A frame costs more than its bytes, so tiny ones cannot pile up. */
enum { WINDOW = 256 << 10, FRAME_COST = 64, CHUNK = 64 << 10, MAX_DRAIN = 1 << 20 };

struct stream {
  struct stream *next;
  uint32_t id;
  enum stream_kind kind;
  int from, to;
  int held; /* A terminal that nothing writes to any more. To close it would hang up on its command. */
  int64_t credit;
  struct buffer unwritten;
  bool ended;
};

static struct stream *streams;

static struct stream *find(uint32_t id) {
  struct stream *stream = streams;
  while (stream && stream->id != id) stream = stream->next;
  return stream;
}

void stream_open(uint32_t id, enum stream_kind kind, int from, int to) {
  struct stream *stream = allocate(sizeof *stream);
  *stream = (struct stream){.next = streams, .id = id, .kind = kind, .from = from, .to = to, .held = -1, .credit = WINDOW};
  streams = stream;
  if (from >= 0) fcntl(from, F_SETFL, O_NONBLOCK);
  if (to >= 0) {
    fcntl(to, F_SETFL, O_NONBLOCK);
    send_number(CREDIT, id, WINDOW);
  }
}

static void emit(struct stream *stream, const void *bytes, size_t size) {
  stream->credit -= (int64_t)size + FRAME_COST;
  send_frame(DATA, stream->id, bytes, size);
}

/* Returns how many bytes it relayed. */
static size_t relay(struct stream *stream) {
  static uint8_t chunk[CHUNK];
  if (stream->from < 0) return 0;
  ssize_t count = read(stream->from, chunk, sizeof chunk);
  if (count > 0) {
    emit(stream, chunk, (size_t)count);
    return (size_t)count;
  }
  if (count == 0 || (errno != EAGAIN && errno != EINTR)) {
    if (stream->kind == TERMINAL) stream->held = stream->from, stream->from = -1;
    close_fd(&stream->from);
    if (stream->kind == SOCKET) send_frame(END, stream->id, NULL, 0);
  }
  return 0;
}

static void on_readable(void *stream, short events) {
  (void)events;
  relay(stream);
}

static void stop_writing(struct stream *stream) {
  if (stream->kind == SOCKET) shutdown(stream->to, SHUT_WR);
  close_fd(&stream->to);
  buffer_free(&stream->unwritten);
}

static void on_writable(void *subject, short events) {
  struct stream *stream = subject;
  if (stream->to < 0) return;
  ssize_t count = write(stream->to, stream->unwritten.bytes, stream->unwritten.size);
  if (count > 0) {
    buffer_drop(&stream->unwritten, (size_t)count);
    if (!stream->ended) send_number(CREDIT, stream->id, (uint32_t)count);
  } else if ((events & POLLHUP) || (errno != EAGAIN && errno != EINTR)) {
    stop_writing(stream);
    send_frame(CLOSE, stream->id, NULL, 0);
  }
}

void streams_gather(void) {
  for (struct stream **link = &streams, *stream; (stream = *link);) {
    if (stream->ended && stream->to >= 0 && stream->unwritten.size == 0) stop_writing(stream);
    if (stream->from < 0 && stream->to < 0 && stream->held < 0) {
      *link = stream->next;
      free(stream);
      continue;
    }
    if (stream->credit > 0) loop_watch(stream->from, POLLIN, on_readable, stream);
    if (stream->unwritten.size > 0) loop_watch(stream->to, POLLOUT, on_writable, stream);
    link = &stream->next;
  }
}

void stream_data(uint32_t id, const uint8_t *bytes, size_t size) {
  struct stream *stream = find(id);
  if (!stream || stream->to < 0 || stream->ended) return;
  if (stream->unwritten.size + size > WINDOW) refuse("the executor sent data without credit");
  put_bytes(&stream->unwritten, bytes, size);
}

void stream_credit(uint32_t id, uint32_t bytes) {
  struct stream *stream = find(id);
  if (stream) stream->credit += bytes;
}

void stream_end(uint32_t id) {
  struct stream *stream = find(id);
  if (!stream || stream->to < 0 || stream->ended) return;
  if (stream->kind == TERMINAL) put_bytes(&stream->unwritten, "\4", 1);
  stream->ended = true;
}

void stream_close(uint32_t id) {
  struct stream *stream = find(id);
  if (!stream) return;
  close_fd(&stream->from), close_fd(&stream->held);
  stream->ended = true;
}

void stream_resize(uint32_t id, uint16_t columns, uint16_t rows) {
  struct stream *stream = find(id);
  if (stream && stream->kind == TERMINAL && stream->from >= 0) {
    ioctl(stream->from, TIOCSWINSZ, &(struct winsize){.ws_row = rows, .ws_col = columns});
  }
}

/* A pipe says how much it holds. A terminal may not, but holds less than one chunk. */
void stream_drain(uint32_t id) {
  struct stream *stream = find(id);
  if (!stream || stream->from < 0) return;
  int waiting = CHUNK;
  if (stream->kind == PIPE) ioctl(stream->from, FIONREAD, &waiting);
  if (waiting > MAX_DRAIN) waiting = MAX_DRAIN;
  for (size_t count; waiting > 0 && (count = relay(stream)) > 0;) waiting -= (int)count;
}

bool stream_say(uint32_t id, const char *line) {
  struct stream *stream = find(id);
  if (stream && stream->credit > 0) emit(stream, line, strlen(line));
  return stream != NULL;
}

void stream_finish(uint32_t id) {
  stream_drain(id);
  struct stream *stream = find(id);
  if (!stream) return;
  close_fd(&stream->from), close_fd(&stream->held);
  stop_writing(stream);
}
