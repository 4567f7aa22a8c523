/*
 * The event loop. Before each turn every part says what it waits for. A handler may find that an
 * earlier one closed its descriptor, so parts free their objects only while gathering.
 */
#pragma once

#include <poll.h>
#include <stdint.h>

typedef void loop_handler(void *subject, short events);

void loop_watch(int fd, short events, loop_handler *, void *subject);
/* Ends the coming turn by this time of now_ms at the latest. */
void loop_wake_at(int64_t time);
void loop_turn(void);
int64_t now_ms(void);
/* Closes a descriptor unless it is -1, and leaves -1 in its place. */
void close_fd(int *fd);
