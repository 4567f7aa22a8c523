/*
 * Reading and writing a file for the executor. Each runs as a process of its own, like a command,
 * so it can reach exactly what a command can. The result is an errno, to be the exit code.
 */
#pragma once

/* Copies a regular file to standard output. */
int file_read(const char *path);
/* Takes chunks from standard input, each after its 4-byte size, and writes the file at an empty one. */
int file_write(char *path);
