#include "owner.h"

#include <dirent.h>
#include <netinet/in.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "process.h"

struct search {
  char link[32];
  uint32_t command;
};

/* An IPv6 socket that reached an IPv4 port shows that address in its last eight digits. */
static bool is_address(const char *listed, const struct sockaddr_in *address) {
  char wanted[16];
  size_t size = (size_t)snprintf(wanted, sizeof wanted, "%08X:%04X", address->sin_addr.s_addr, ntohs(address->sin_port));
  return strlen(listed) >= size && !strcmp(listed + strlen(listed) - size, wanted);
}

static unsigned long find_inode(const char *table, const struct sockaddr_in *from, const struct sockaddr_in *to) {
  char line[256], local[48], remote[48];
  unsigned long inode, found = 0;
  FILE *sockets = fopen(table, "re");
  while (sockets && !found && fgets(line, sizeof line, sockets)) {
    if (sscanf(line, "%*s %47s %47s %*s %*s %*s %*s %*s %*s %lu", local, remote, &inode) == 3 &&
        is_address(local, from) && is_address(remote, to)) {
      found = inode;
    }
  }
  if (sockets) fclose(sockets);
  return found;
}

static void search_process(pid_t pid, uint32_t command, void *context) {
  struct search *search = context;
  char path[32], link[sizeof search->link];
  snprintf(path, sizeof path, "/proc/%d/fd", pid);
  DIR *descriptors = search->command ? NULL : opendir(path);
  if (!descriptors) return;
  for (struct dirent *entry; !search->command && (entry = readdir(descriptors));) {
    ssize_t size = readlinkat(dirfd(descriptors), entry->d_name, link, sizeof link - 1);
    link[size > 0 ? size : 0] = 0;
    if (!strcmp(link, search->link)) search->command = command;
  }
  closedir(descriptors);
}

uint32_t owner_of_peer(int connection) {
  struct sockaddr_in peer, own;
  if (getpeername(connection, (struct sockaddr *)&peer, &(socklen_t){sizeof peer}) != 0 ||
      getsockname(connection, (struct sockaddr *)&own, &(socklen_t){sizeof own}) != 0) {
    return 0;
  }
  unsigned long inode = find_inode("/proc/net/tcp", &peer, &own);
  if (!inode) inode = find_inode("/proc/net/tcp6", &peer, &own);
  struct search search = {.command = 0};
  snprintf(search.link, sizeof search.link, "socket:[%lu]", inode);
  if (inode) processes_each(search_process, &search);
  return search.command;
}
