/* The guest acts on a well-formed request, and on no part of any other. Its actions are only counted. */
#include <setjmp.h>
#include <string.h>

#include "channel.h"
#include "check.h"
#include "command.h"
#include "fail.h"
#include "ports.h"
#include "process.h"
#include "requests.h"
#include "stream.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

enum { TRIES = 20000, RUNNING = 2, NEW = 4 };

static jmp_buf refusal;
static int actions;
static struct command running;

void refuse(const char *why) { longjmp(refusal, 1); }
void fail(const char *what) { abort(); }
struct command *command_find(uint32_t id) { return id == RUNNING ? &running : NULL; }
void command_start(const struct launch *launch) { actions += strlen(launch->cwd) + strlen(launch->argv[0]) < 1000; }
void command_signal(struct command *command, int signal) { actions++; }
void gate_answer(struct gate *gate, uint32_t ask, bool allow, const char *reason) { actions++; }
bool gate_available(void) { return false; }
bool separation_prepare(void) { return false; }
void send_number(uint8_t type, uint32_t id, uint32_t number) { actions++; }
void processes_list(uint32_t id) { actions++; }
void port_connect(uint32_t id, uint16_t port) { actions++; }
void port_listen(uint32_t id, uint16_t port) { actions++; }
void port_close(uint32_t id) {}
void stream_data(uint32_t id, const uint8_t *bytes, size_t size) { actions++; }
void stream_credit(uint32_t id, uint32_t bytes) { actions++; }
void stream_end(uint32_t id) { actions++; }
void stream_close(uint32_t id) { actions++; }
void stream_resize(uint32_t id, uint16_t columns, uint16_t rows) { actions++; }

/* Each letter is a field: a number, a text, or a list of texts. */
static const struct { uint8_t type; const char *fields; } shapes[] = {
    {START, "nnntll"}, {SIGNAL, "n"}, {RESIZE, "nn"}, {ANSWER, "nnt"}, {LIST, ""},
    {CONNECT, "n"},    {LISTEN, "n"}, {CREDIT, "n"},  {END, ""},       {CLOSE, ""},
};

static void fill(struct buffer *payload, const char *fields) {
  char text[24];
  for (buffer_reserve(payload, 0); *fields; fields++) {
    uint32_t texts = *fields == 'l' ? 1 + below(3) : *fields == 't';
    if (*fields != 't') put_u32(payload, *fields == 'l' ? texts : random_number());
    while (texts--) put_text(payload, random_text(text, sizeof text));
  }
}

static bool accepts(uint8_t type, uint32_t id, const uint8_t *payload, size_t size) {
  uint8_t *volatile exact = memcpy(malloc(size), payload, size);
  volatile bool accepted = false;
  actions = 0;
  if (!setjmp(refusal)) {
    requests_handle(&(struct frame){type, id, {exact, size, false}});
    accepted = true;
  }
  free(exact);
  CHECK(actions == accepted);
  return accepted;
}

/* A refusal ends the real guest, so what it had parsed is never freed. */
const char *__asan_default_options(void) { return "detect_leaks=0"; }

int main(void) {
  uint8_t setup[48] = {[3] = PROTOCOL_VERSION}, other_version[48] = {[3] = PROTOCOL_VERSION + 1};
  CHECK(!accepts(LIST, NEW, setup, 0));
  CHECK(!accepts(SETUP, 0, other_version, sizeof other_version));
  CHECK(accepts(SETUP, 0, setup, sizeof setup));
  CHECK(!accepts(SETUP, 0, setup, sizeof setup));

  for (int i = 0; i < TRIES; i++) {
    uint32_t shape = below(sizeof shapes / sizeof *shapes);
    uint8_t type = shapes[shape].type;
    uint32_t id = type == START ? NEW : RUNNING;
    struct buffer payload = {0};
    fill(&payload, shapes[shape].fields);
    CHECK(accepts(type, id, payload.bytes, payload.size));
    CHECK(type != START || !accepts(type, RUNNING, payload.bytes, payload.size));
    CHECK(payload.size == 0 || !accepts(type, id, payload.bytes, below((uint32_t)payload.size)));
    CHECK(!accepts((uint8_t)(READY + below(200)), id, payload.bytes, payload.size));
    put_bytes(&payload, "x", 1);
    CHECK(!accepts(type, id, payload.bytes, payload.size));
    payload.bytes[below((uint32_t)payload.size)] = (uint8_t)below(256);
    accepts(type, id, payload.bytes, payload.size - 1);
    buffer_free(&payload);
  }
  return puts("ok") < 0;
}
