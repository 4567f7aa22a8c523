package dev.cordon.cli.backup;

import dev.cordon.platform.value.Digest;
import java.time.Instant;

/**
 * What a backup holds.
 *
 * @param names how many files, folders and links
 * @param bytes of all its files, unpacked
 */
public record Summary(Instant createdAt, long names, long bytes, Digest digest) {}
