#include "requests.h"

#include <fcntl.h>
#include <sched.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>

#include "channel.h"
#include "command.h"
#include "fail.h"
#include "ports.h"
#include "process.h"
#include "separation.h"
#include "settings.h"
#include "stream.h"

enum { WANTS_GATE = 1, WANTS_READS = 2, WANTS_SEPARATION = 4 };
enum { HAS_GATE = 1, HAS_FAULTY_STAT = 2, HAS_SEPARATION = 4 };

struct settings settings;

static void expect_end(const struct reader *payload) {
  if (payload->failed || payload->left > 0) refuse("the executor sent a malformed frame");
}

static uint32_t only_number(struct reader *payload) {
  uint32_t number = take_u32(payload);
  expect_end(payload);
  return number;
}

/* Starts at a different core in each sandbox, so that they spread over the node. */
static void keep_to_cores(uint32_t count) {
  cpu_set_t allowed, chosen;
  struct timespec now;
  if (sched_getaffinity(0, sizeof allowed, &allowed) != 0) fail("cannot list the processors");
  clock_gettime(CLOCK_MONOTONIC, &now);
  uint32_t total = (uint32_t)CPU_COUNT(&allowed), place = (uint32_t)(now.tv_nsec / 1000);
  CPU_ZERO(&chosen);
  for (size_t core = 0; core < CPU_SETSIZE; core++) {
    if (CPU_ISSET(core, &allowed) && place++ % total < count) CPU_SET(core, &chosen);
  }
  if (sched_setaffinity(0, sizeof chosen, &chosen) != 0) fail("cannot keep to the chosen processors");
}

static void set_up(struct reader *payload) {
  if (take_u32(payload) != PROTOCOL_VERSION) refuse("the executor speaks another version of the protocol");
  uint32_t flags = take_u32(payload);
  settings.memory = take_u64(payload);
  settings.processes = take_u32(payload);
  settings.cpu_ms = take_u64(payload);
  settings.process_rlimit = take_u32(payload);
  settings.cores = take_u32(payload);
  settings.file_size = take_u64(payload);
  settings.watched = take_texts(payload);
  expect_end(payload);
  if (settings.cores) keep_to_cores(settings.cores);
  settings.gate = (flags & WANTS_GATE) && gate_available();
  settings.reads = flags & WANTS_READS;
  struct stat root;
  bool stat_works = fstatat(AT_FDCWD, "/", &root, AT_NO_AUTOMOUNT) == 0;
  bool separated = (flags & WANTS_SEPARATION) && separation_prepare();
  send_number(READY, 0, (settings.gate ? HAS_GATE : 0) | (stat_works ? 0 : HAS_FAULTY_STAT) | (separated ? HAS_SEPARATION : 0));
}

static void start(uint32_t id, struct reader *payload) {
  struct launch launch = {.id = id};
  launch.flags = take_u32(payload);
  launch.columns = take_u32(payload);
  launch.rows = take_u32(payload);
  launch.cwd = take_text(payload);
  launch.argv = take_texts(payload);
  launch.env = take_texts(payload);
  payload->failed |= !launch.argv[0] || command_find(id);
  expect_end(payload);
  command_start(&launch);
  free(launch.cwd);
  free_texts(launch.argv);
  free_texts(launch.env);
}

static void send_signal(uint32_t id, uint32_t signal) {
  struct command *command = command_find(id);
  if (command) command_signal(command, (int)signal);
}

static void resize(uint32_t id, struct reader *payload) {
  uint32_t columns = take_u32(payload);
  stream_resize(id, (uint16_t)columns, (uint16_t)only_number(payload));
}

static void answer(uint32_t id, struct reader *payload) {
  uint32_t ask = take_u32(payload);
  bool allow = take_u32(payload) == 1;
  char *reason = take_text(payload);
  expect_end(payload);
  struct command *command = command_find(id);
  if (command) gate_answer(&command->gate, ask, allow, reason);
  free(reason);
}

void requests_handle(struct frame *frame) {
  uint32_t id = frame->id;
  struct reader *payload = &frame->payload;
  if ((frame->type == SETUP) != (settings.watched == NULL)) refuse("the executor must send SETUP first, and once");
  if (frame->type == END || frame->type == CLOSE || frame->type == LIST) expect_end(payload);
  switch (frame->type) {
    case SETUP: set_up(payload); break;
    case START: start(id, payload); break;
    case SIGNAL: send_signal(id, only_number(payload)); break;
    case RESIZE: resize(id, payload); break;
    case ANSWER: answer(id, payload); break;
    case LIST: processes_list(id); break;
    case CONNECT: port_connect(id, (uint16_t)only_number(payload)); break;
    case LISTEN: port_listen(id, (uint16_t)only_number(payload)); break;
    case DATA: stream_data(id, payload->at, payload->left); break;
    case CREDIT: stream_credit(id, only_number(payload)); break;
    case END: stream_end(id); break;
    case CLOSE: stream_close(id), port_close(id); break;
    default: refuse("the executor sent a frame of an unknown type");
  }
}
