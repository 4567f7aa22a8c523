#pragma once

#include "wire.h"

/* Acts on one frame from the executor, and only once all of it has been found well formed. */
void requests_handle(struct frame *);
