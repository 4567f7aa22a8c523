/** Tells chats and other programs of approvals that wait. */
@NullMarked
package dev.cordon.review.notify;

import org.jspecify.annotations.NullMarked;
