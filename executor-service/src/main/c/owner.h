#pragma once

#include <stdint.h>

/* The command whose process holds the other end of an accepted connection, or 0 if none is found. */
uint32_t owner_of_peer(int connection);
