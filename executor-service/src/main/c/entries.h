/*
 * Describing files for the executor, under the terms of files.h. A record is four texts, each ended
 * by a NUL: a label, the facts, the path below the one that was asked about, and a link's target.
 * The facts are a type, mode, size, seconds, nanoseconds, owner and group; none if the path is gone.
 */
#pragma once

#include <stdbool.h>

/* Prints one record. */
int entry_stat(const char *path);
/* Prints a record for all that a folder holds, so many levels down. It enters no link below it. */
int entry_list(const char *path, int depth);

/* Prints a record for `below`, in the current folder. */
void entry_print(const char *label, const char *below);
/* Makes a folder the current one. */
int entry_enter(const char *path);
/* Calls `visit` for each name in a folder below the current one, until it fails. */
int entry_each(const char *below, int (*visit)(const char *below, bool is_folder, int depth), int depth);
/* A name's path in a folder, which may be "". The caller frees it. */
char *entry_join(const char *folder, const char *name);
