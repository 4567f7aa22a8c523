#include "wire.h"

#include <stdlib.h>
#include <string.h>

#include "fail.h"

void *allocate(size_t size) {
  void *memory = calloc(1, size);
  if (!memory) fail("out of memory");
  return memory;
}

static uint32_t load_u32(const uint8_t *at) {
  return (uint32_t)at[0] << 24 | (uint32_t)at[1] << 16 | (uint32_t)at[2] << 8 | at[3];
}

static void store_u32(uint8_t *at, uint32_t value) {
  for (int i = 0; i < 4; i++) at[i] = (uint8_t)(value >> (24 - 8 * i));
}

uint8_t *buffer_reserve(struct buffer *buffer, size_t more) {
  if (!buffer->bytes || buffer->capacity - buffer->size < more) {
    buffer->capacity = buffer->size * 2 + more + 64;
    buffer->bytes = realloc(buffer->bytes, buffer->capacity);
    if (!buffer->bytes) fail("out of memory");
  }
  return buffer->bytes + buffer->size;
}

void buffer_drop(struct buffer *buffer, size_t count) {
  if (count >= buffer->size) {
    buffer_free(buffer);
  } else if (count > 0) {
    buffer->size -= count;
    memmove(buffer->bytes, buffer->bytes + count, buffer->size);
  }
}

void buffer_free(struct buffer *buffer) {
  free(buffer->bytes);
  *buffer = (struct buffer){0};
}

void put_bytes(struct buffer *buffer, const void *bytes, size_t size) {
  if (size == 0) return;
  memcpy(buffer_reserve(buffer, size), bytes, size);
  buffer->size += size;
}

void put_u32(struct buffer *buffer, uint32_t value) {
  store_u32(buffer_reserve(buffer, 4), value);
  buffer->size += 4;
}

void put_sized(struct buffer *buffer, const void *bytes, size_t size) {
  put_u32(buffer, (uint32_t)size);
  put_bytes(buffer, bytes, size);
}

void put_text(struct buffer *buffer, const char *text) { put_sized(buffer, text, strlen(text)); }

static const uint8_t *take(struct reader *reader, size_t size) {
  if (reader->failed || size > reader->left) {
    reader->failed = true;
    return NULL;
  }
  reader->at += size;
  reader->left -= size;
  return reader->at - size;
}

uint32_t take_u32(struct reader *reader) {
  const uint8_t *at = take(reader, 4);
  return at ? load_u32(at) : 0;
}

uint64_t take_u64(struct reader *reader) {
  uint64_t high = take_u32(reader);
  return high << 32 | take_u32(reader);
}

char *take_text(struct reader *reader) {
  size_t size = take_u32(reader);
  const uint8_t *at = take(reader, size);
  if (!at || memchr(at, 0, size)) {
    reader->failed = true;
    return allocate(1);
  }
  return memcpy(allocate(size + 1), at, size);
}

char **take_texts(struct reader *reader) {
  size_t count = take_u32(reader);
  if (count > reader->left / 4) {
    reader->failed = true;
    count = 0;
  }
  char **texts = allocate((count + 1) * sizeof *texts);
  for (size_t i = 0; i < count; i++) texts[i] = take_text(reader);
  return texts;
}

void free_texts(char **texts) {
  for (char **text = texts; *text; text++) free(*text);
  free(texts);
}

ssize_t frame_parse(const uint8_t *bytes, size_t size, struct frame *frame) {
  if (size < HEADER_SIZE) return 0;
  size_t payload = load_u32(bytes);
  if (payload > MAX_REQUEST) return -1;
  if (size - HEADER_SIZE < payload) return 0;
  *frame = (struct frame){bytes[4], load_u32(bytes + 5), {bytes + HEADER_SIZE, payload, false}};
  return (ssize_t)(HEADER_SIZE + payload);
}

void frame_header(uint8_t header[HEADER_SIZE], uint8_t type, uint32_t id, size_t payload_size) {
  store_u32(header, (uint32_t)payload_size);
  header[4] = type;
  store_u32(header + 5, id);
}
