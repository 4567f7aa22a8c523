/**
 * Git as several services need it: reaching a repository, reading trees as bytes, and the pack that
 * carries a change. Plain Java on JGit. It may touch the folders that it is given and the
 * repository that a task names, and never the machine's own git settings.
 */
@NullMarked
package dev.cordon.platform.git;

import org.jspecify.annotations.NullMarked;
