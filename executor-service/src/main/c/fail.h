/* The ways out. In the first process, each takes the whole sandbox with it. */
#pragma once

_Noreturn void quit(int status);
/* Says what failed, with errno. */
_Noreturn void fail(const char *what);
/* Says what is wrong, where no system call failed. */
_Noreturn void refuse(const char *why);
