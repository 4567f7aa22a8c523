/* Making, moving and deleting paths for the executor, under the terms of files.h. */
#pragma once

/* Makes a folder and those above it. EEXIST if it was a folder already. */
int path_make_folder(char *path);
/* Renames, and makes missing folders. Between mounts it copies all before it deletes anything. */
int path_move(char *from, char *to);
/* Deletes a path and all under it. It follows no link, and does not empty a mount point. */
int path_delete(const char *path);
