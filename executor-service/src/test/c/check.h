/* What the guest's own tests share: an assertion, and seeded random values. */
#pragma once

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECK(condition) \
  ((condition) ? (void)0 : (fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition), exit(1)))

static inline uint32_t random_number(void) {
  static uint64_t state = 0x9e3779b97f4a7c15;
  state ^= state << 13, state ^= state >> 7, state ^= state << 17;
  return (uint32_t)(state >> 16);
}

static inline uint32_t below(uint32_t bound) { return random_number() % bound; }

/* Any bytes but NUL. */
static inline char *random_text(char *text, uint32_t capacity) {
  uint32_t size = below(capacity);
  for (uint32_t i = 0; i < size; i++) text[i] = (char)(1 + below(255));
  text[size] = 0;
  return text;
}
