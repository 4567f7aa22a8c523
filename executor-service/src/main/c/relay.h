/*
 * An agent CLI's shell and its hook. Under those names the guest runs nothing itself: it sends its
 * words to the executor, and prints and exits as it is told. Whatever goes wrong, it exits with 2,
 * which a CLI takes from a hook as a refusal.
 *
 * It sends pieces, each a 32-bit length and as many bytes: first its words, each ended by NUL, and
 * then, if asked, its input up to an empty piece. It receives a type byte and a 32-bit number: the
 * length of the bytes that follow, or the exit code.
 */
#pragma once

#include <stdbool.h>

bool relay_is_named(const char *program);
_Noreturn void relay(char **words);
