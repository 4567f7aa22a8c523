package dev.cordon.workspace.tree;

import org.eclipse.jgit.lib.ObjectInserter;
import org.eclipse.jgit.lib.ObjectReader;

/**
 * Where a tree's base is read from and its new objects go.
 *
 * @param inserter takes new trees and blobs; its owner flushes it
 */
public record TreeStore(ObjectReader reader, ObjectInserter inserter, LfsSink lfs) {}
