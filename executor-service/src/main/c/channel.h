/* The socket to the executor. Sending blocks, which is safe because the executor always reads. */
#pragma once

#include "wire.h"

void channel_connect(const char *path, void (*handle)(struct frame *));
void channel_gather(void);
void send_frame(uint8_t type, uint32_t id, const void *payload, size_t size);
void send_number(uint8_t type, uint32_t id, uint32_t number);
/* Sends the buffer and empties it. */
void send_buffer(uint8_t type, uint32_t id, struct buffer *);
/* Tells the executor that a request failed at this step, with this errno. */
void send_failure(uint32_t id, const char *step, int error);
