/*
 * Limits that no cgroup holds, and a name for those that one does: past a limit, the command that
 * uses the most is reported and killed. It rests while no command has a process.
 */
#pragma once

void watchdog_gather(void);
/* Checks the limit on processes at once, counting the shell that has just been reaped. */
void watchdog_count_processes(void);
