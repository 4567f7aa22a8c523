/* Properties of the guest's parsers. Inputs lie in blocks of their exact size, so an overrun is caught. */
#include <string.h>

#include "check.h"
#include "process.h"
#include "wire.h"

enum { TRIES = 5000 };

static uint8_t *exact_copy(const void *bytes, size_t size) { return memcpy(malloc(size), bytes, size); }

static void what_is_written_is_read_back_and_no_prefix_is(void) {
  char first[40], second[40];
  uint32_t number = random_number();
  struct buffer written = {0};
  put_u32(&written, number);
  put_u32(&written, 2);
  put_text(&written, random_text(first, sizeof first));
  put_text(&written, random_text(second, sizeof second));

  for (size_t size = 0; size <= written.size; size++) {
    uint8_t *bytes = exact_copy(written.bytes, size);
    struct reader reader = {bytes, size, false};
    uint32_t read = take_u32(&reader);
    char **texts = take_texts(&reader);
    CHECK(reader.failed == (size < written.size));
    CHECK(reader.failed || (read == number && !strcmp(texts[0], first) && !strcmp(texts[1], second) && !texts[2]));
    free_texts(texts);
    free(bytes);
  }
  buffer_free(&written);
}

static void noise_is_never_read_past_its_end(void) {
  uint8_t noise[64];
  size_t size = below(sizeof noise);
  /* Mostly zeroes, so that lengths are often plausible. */
  for (size_t i = 0; i < size; i++) noise[i] = below(4) ? 0 : (uint8_t)(below(2) ? below(8) : below(256));
  uint8_t *bytes = exact_copy(noise, size);
  struct frame frame;
  ssize_t used = frame_parse(bytes, size, &frame);
  CHECK(used <= (ssize_t)size);
  CHECK(used <= 0 || frame.payload.at + frame.payload.left == bytes + used);
  struct reader reader = {bytes, size, false};
  while (!reader.failed) {
    if (below(2)) free_texts(take_texts(&reader));
    else free(take_text(&reader));
    CHECK(reader.at + reader.left == bytes + size);
  }
  free(bytes);
}

static void a_frame_is_whole_only_with_its_last_byte(void) {
  uint8_t bytes[HEADER_SIZE + 32] = {0}, type = (uint8_t)below(256);
  uint32_t id = random_number(), payload = below(32);
  struct frame frame;
  frame_header(bytes, type, id, payload);
  for (size_t size = 0; size <= sizeof bytes; size++) {
    CHECK(frame_parse(bytes, size, &frame) == (size < HEADER_SIZE + payload ? 0 : HEADER_SIZE + payload));
  }
  CHECK(frame.type == type && frame.id == id && frame.payload.left == payload);
  frame_header(bytes, type, id, MAX_REQUEST + 1 + below(INT32_MAX));
  CHECK(frame_parse(bytes, HEADER_SIZE, &frame) == -1);
}

static void a_process_cannot_lie_through_its_name(void) {
  char name[16], line[256];
  struct process process;
  snprintf(line, sizeof line, "7 (%s) Z 1 (%s) S 42 7 7 0 -1 64 0 0 0 0 1 2 3 4 20 0 9 0", below(2) ? "a" : ")", random_text(name, sizeof name));
  CHECK(process_parse(line, &process));
  CHECK(process.state == 'S' && process.parent == 42 && !process.has_executed && process.cpu_ticks == 10 && process.threads == 9);
  CHECK(!process_parse("7 (cut", &process) && !process_parse("7 (cut) S 1", &process));
}

int main(void) {
  for (int i = 0; i < TRIES; i++) {
    if (i % 10 == 0) what_is_written_is_read_back_and_no_prefix_is();
    noise_is_never_read_past_its_end();
    a_frame_is_whole_only_with_its_last_byte();
    a_process_cannot_lie_through_its_name();
  }
  return puts("ok") < 0;
}
