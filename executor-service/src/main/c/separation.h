/*
 * Keeps commands out of each other's memory, variables and descriptors. Landlock lets no process
 * trace one outside its own domain, so each command gets a domain that forbids nothing else.
 */
#pragma once

#include <stdbool.h>

/* Returns whether this kernel can do it. */
bool separation_prepare(void);
/* Enters a new domain, if separation was prepared. */
bool separation_enter(void);
