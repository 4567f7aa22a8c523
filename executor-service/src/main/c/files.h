/*
 * Work on files for the executor. Each runs as a process of its own, like a command, so it can
 * reach exactly what a command can. The result is an errno or one of ours, to be the exit code.
 */
#pragma once

#include <stdint.h>

/* GuestFiles.java has the same numbers. */
enum { NOT_A_FOLDER = 200, PARTLY_DONE, TOO_MANY };

/* Copies a regular file to standard output. */
int file_read(const char *path);
/* Takes chunks from standard input, each after its 4-byte size, and writes the file at an empty one. */
int file_write(char *path);

/* Says on standard error what a result means, and returns it. */
int file_report(int error);
/* Copies `size` bytes, or all if it is negative. */
int file_copy(int from, int to, int64_t size);
/* Makes the folders above a path. */
int file_make_parents(char *path);
