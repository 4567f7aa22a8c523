/*
 * Work on a sandbox's folders, done on the node. No link is followed, and paths may be of any length.
 * Each takes a NULL-terminated list of folders, skips those that are missing, and returns an exit code.
 */
#pragma once

#include <sys/types.h>

/* Gives everything to the sandbox's user. No process of the sandbox may be running. */
int tree_own(uid_t user, char **folders);
/* Lets the owner enter and empty every folder and read every file. Likewise. */
int tree_release(char **folders);
/* Removes everything. Likewise. */
int tree_remove(char **folders);
/* Prints the bytes on disk. Changes nothing, so the sandbox may be running. */
int tree_measure(char **folders);
