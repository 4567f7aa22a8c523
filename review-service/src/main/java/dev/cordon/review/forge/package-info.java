/**
 * GitHub and GitLab behind one interface, and the little of Jira that a tracker needs. Nothing here
 * can merge.
 */
@NullMarked
package dev.cordon.review.forge;

import org.jspecify.annotations.NullMarked;
