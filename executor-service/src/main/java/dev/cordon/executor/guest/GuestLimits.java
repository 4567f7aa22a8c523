package dev.cordon.executor.guest;

import java.time.Duration;

/**
 * The part of a sandbox's limits that the guest holds. Zero is no limit.
 *
 * @param memory bytes, by its watchdog
 * @param processes by its watchdog
 * @param cpuTime for each command, by its watchdog
 * @param processRlimit a ceiling on the processes of the sandbox's user
 * @param cores how many processors it keeps the sandbox to
 * @param fileSize a ceiling on any one file
 */
public record GuestLimits(
    long memory, int processes, Duration cpuTime, int processRlimit, int cores, long fileSize) {}
