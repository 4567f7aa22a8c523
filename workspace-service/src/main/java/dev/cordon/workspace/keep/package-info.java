/**
 * What a node does to keep a run's files: checkpoints, pauses, restorations, forks and templates.
 * It touches run folders and the snapshot store.
 */
@NullMarked
package dev.cordon.workspace.keep;

import org.jspecify.annotations.NullMarked;
