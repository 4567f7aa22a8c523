#include "ports.h"

#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <sys/socket.h>

#include "channel.h"
#include "loop.h"
#include "owner.h"
#include "stream.h"

enum { ACCEPT_PAUSE_MS = 100 };
/* Ids that the guest makes have the top bit set; the executor's never do. */
static const uint32_t GUEST_ID = 1u << 31;

struct port {
  struct port *next;
  uint32_t id;
  uint16_t number;
  int fd, family;
  bool listening;
  int64_t paused_until;
};

static struct port *ports;

static struct port *add(uint32_t id, uint16_t number, bool listening) {
  struct port *port = allocate(sizeof *port);
  *port = (struct port){ports, id, number, -1, AF_INET, listening, 0};
  return ports = port;
}

/* Starts to connect or to listen. Returns an errno. */
static int begin(struct port *port) {
  struct sockaddr_in v4 = {.sin_family = AF_INET, .sin_port = htons(port->number), .sin_addr = {htonl(INADDR_LOOPBACK)}};
  struct sockaddr_in6 v6 = {.sin6_family = AF_INET6, .sin6_port = v4.sin_port, .sin6_addr = IN6ADDR_LOOPBACK_INIT};
  struct sockaddr *address = port->family == AF_INET ? (struct sockaddr *)&v4 : (struct sockaddr *)&v6;
  socklen_t size = port->family == AF_INET ? sizeof v4 : sizeof v6;
  port->fd = socket(port->family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
  if (port->fd < 0) return errno;
  if (!port->listening) return connect(port->fd, address, size) == 0 || errno == EINPROGRESS ? 0 : errno;
  setsockopt(port->fd, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
  return bind(port->fd, address, size) == 0 && listen(port->fd, SOMAXCONN) == 0 ? 0 : errno;
}

static void try_again_or_fail(struct port *port) {
  close_fd(&port->fd);
  if (port->family == AF_INET) {
    port->family = AF_INET6;
    if (begin(port) == 0) return;
    close_fd(&port->fd);
  }
  send_failure(port->id, "cannot connect", ECONNREFUSED);
}

static void carry(uint32_t id, int fd) {
  setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
  int copy = fcntl(fd, F_DUPFD_CLOEXEC, 0);
  stream_open(id, SOCKET, fd, copy);
  if (copy < 0) send_frame(CLOSE, id, NULL, 0);
}

static void on_connected(void *subject, short events) {
  (void)events;
  struct port *port = subject;
  int error = 0;
  if (port->fd < 0) return;
  if (getsockopt(port->fd, SOL_SOCKET, SO_ERROR, &error, &(socklen_t){sizeof error}) != 0 || error) {
    try_again_or_fail(port);
    return;
  }
  send_frame(OPENED, port->id, NULL, 0);
  carry(port->id, port->fd);
  port->fd = -1;
}

static void on_arrival(void *subject, short events) {
  (void)events;
  static uint32_t accepted;
  struct port *port = subject;
  if (port->fd < 0) return;
  int fd = accept4(port->fd, NULL, NULL, SOCK_CLOEXEC);
  if (fd < 0) {
    if (errno != EAGAIN) port->paused_until = now_ms() + ACCEPT_PAUSE_MS;
    return;
  }
  uint32_t id = GUEST_ID | ++accepted;
  struct buffer arrival = {0};
  put_u32(&arrival, id);
  put_u32(&arrival, owner_of_peer(fd));
  send_buffer(ACCEPTED, port->id, &arrival);
  carry(id, fd);
}

void port_connect(uint32_t id, uint16_t number) {
  struct port *port = add(id, number, false);
  if (begin(port) != 0) try_again_or_fail(port);
}

void port_listen(uint32_t id, uint16_t number) {
  struct port *port = add(id, number, true);
  int error = begin(port);
  if (error) {
    close_fd(&port->fd);
    send_failure(id, "cannot listen", error);
  } else {
    send_frame(OPENED, id, NULL, 0);
  }
}

void port_close(uint32_t id) {
  for (struct port *port = ports; port; port = port->next) {
    if (port->id == id) close_fd(&port->fd);
  }
}

void ports_gather(void) {
  for (struct port **link = &ports, *port; (port = *link);) {
    if (port->fd < 0) {
      *link = port->next;
      free(port);
      continue;
    }
    if (!port->listening) loop_watch(port->fd, POLLOUT, on_connected, port);
    else if (port->paused_until > now_ms()) loop_wake_at(port->paused_until);
    else loop_watch(port->fd, POLLIN, on_arrival, port);
    link = &port->next;
  }
}
