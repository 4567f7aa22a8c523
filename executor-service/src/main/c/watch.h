/* Watching a folder for the executor, under the terms of files.h. */
#pragma once

#include <stdbool.h>

/*
 * Prints a record of entries.h for each change, labelled create, write, remove, rename or chmod,
 * until it is killed or the folder goes. A record with no label comes once the watch is in place,
 * and after each quiet second. It fails sooner than miss a change.
 */
int watch(const char *path, bool recursive);
