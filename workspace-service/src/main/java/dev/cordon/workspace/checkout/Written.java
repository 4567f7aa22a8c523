package dev.cordon.workspace.checkout;

import dev.cordon.platform.git.GitPath;
import dev.cordon.platform.git.TreeEntry;
import dev.cordon.workspace.disk.Stat;
import org.eclipse.jgit.lib.ObjectId;

/**
 * What a checkout wrote at a path.
 *
 * @param onDisk the id that its bytes on disk would have as a blob
 */
public record Written(GitPath path, TreeEntry entry, Stat stat, ObjectId onDisk) {}
