/*
 * The bytes of the protocol, with no I/O. A frame is a 4-byte payload size, a 1-byte type, a 4-byte
 * id and the payload. Numbers are big-endian; a text or a list starts with its 4-byte length.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

enum { PROTOCOL_VERSION = 1, HEADER_SIZE = 9, MAX_REQUEST = 2 << 20 };

/* FrameType.java has the same numbers, and says what each payload holds. */
enum frame_type {
  DATA = 1, END, CREDIT, CLOSE,
  SETUP = 16, START, SIGNAL, RESIZE, ANSWER, LIST, CONNECT, LISTEN,
  READY = 32, STARTED, FAILED, EXITED, FINISHED, OVER_LIMIT, EXECS, READS, ASK, WITHDRAWN,
  PROCESSES, OPENED, ACCEPTED,
};

struct buffer {
  uint8_t *bytes;
  size_t size, capacity;
};

/* Makes room for `more` bytes after the end, and returns where they go. */
uint8_t *buffer_reserve(struct buffer *, size_t more);
/* Drops bytes from the front. An emptied buffer gives its memory back. */
void buffer_drop(struct buffer *, size_t count);
void buffer_free(struct buffer *);
void put_bytes(struct buffer *, const void *bytes, size_t size);
void put_u32(struct buffer *, uint32_t);
void put_sized(struct buffer *, const void *bytes, size_t size);
void put_text(struct buffer *, const char *);

/* Reading past the end, or a text with a NUL, sets `failed` and yields zero or an empty value. */
struct reader {
  const uint8_t *at;
  size_t left;
  bool failed;
};

uint32_t take_u32(struct reader *);
uint64_t take_u64(struct reader *);
/* The caller frees the text. */
char *take_text(struct reader *);
/* A NULL-terminated list, for free_texts. */
char **take_texts(struct reader *);
void free_texts(char **);

struct frame {
  uint8_t type;
  uint32_t id;
  struct reader payload;
};

/* Returns the size of the first frame, 0 if it is not whole yet, or -1 if it is too large. */
ssize_t frame_parse(const uint8_t *bytes, size_t size, struct frame *);
void frame_header(uint8_t header[HEADER_SIZE], uint8_t type, uint32_t id, size_t payload_size);

/* Zeroed memory; ends the guest when there is none. */
void *allocate(size_t size);
