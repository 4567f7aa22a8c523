/** Signs what happened: an in-toto statement in a DSSE envelope, under an Ed25519 key. */
@NullMarked
package dev.cordon.evidence.attest;

import org.jspecify.annotations.NullMarked;
