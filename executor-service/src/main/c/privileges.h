#pragma once

#include <sys/types.h>

/* Becomes `user` if started as root, gives up every capability for good, and stops being traceable. */
void privileges_drop(uid_t user);
