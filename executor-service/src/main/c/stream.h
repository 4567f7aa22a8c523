/*
 * Bytes between descriptors and the executor: a command's input and output, or a connection. Each
 * side sends only what the other has given it credit for. An id that is not open is ignored.
 */
#pragma once

#include "wire.h"

enum stream_kind { PIPE, TERMINAL, SOCKET };

/* Takes over `from`, which it reads, and `to`, which it writes. Either may be -1. */
void stream_open(uint32_t id, enum stream_kind, int from, int to);
void streams_gather(void);

void stream_data(uint32_t id, const uint8_t *bytes, size_t size);
void stream_credit(uint32_t id, uint32_t bytes);
/* The executor sends no more. What it sent is still written. */
void stream_end(uint32_t id);
/* The executor sends no more and wants no more. */
void stream_close(uint32_t id);
void stream_resize(uint32_t id, uint16_t columns, uint16_t rows);

/* Sends what is waiting to be read now, with or without credit. */
void stream_drain(uint32_t id);
/* Sends a line of the guest's own, as if it had been read. */
bool stream_say(uint32_t id, const char *line);
/* Drains the stream and drops it. */
void stream_finish(uint32_t id);
