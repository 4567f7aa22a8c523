/* The seccomp filters. */
#pragma once

#include <stdbool.h>

/* Refuses dangerous system calls, to the guest and to all that it starts. */
void filter_sandbox(void);

/*
 * Keeps this process and its descendants from the guest and from their own tag. With `gate`, their
 * execs wait for the holder of the returned descriptor, and with `reads` their opens too. Returns -1
 * on failure.
 */
int filter_command(bool gate, bool reads);
