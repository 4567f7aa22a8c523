/* TCP on the sandbox's loopback, carried as streams. Each request is answered with OPENED or FAILED. */
#pragma once

#include <stdint.h>

/* Connects inward, by IPv4 and then by IPv6, since many servers listen on only one. */
void port_connect(uint32_t id, uint16_t port);
/* Listens, and announces each connection with ACCEPTED. */
void port_listen(uint32_t id, uint16_t port);
/* Gives up a listener, or a connection that is not made yet. */
void port_close(uint32_t id);
void ports_gather(void);
