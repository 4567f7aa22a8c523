/**
 * Looks at a repository, and drafts a policy and a task for it. The repository is a stranger's:
 * nothing in it is run, no link in it is followed, and of its text only plain paths reach a draft.
 */
@NullMarked
package dev.cordon.cli.init;

import org.jspecify.annotations.NullMarked;
