package dev.cordon.platform.service;

import dev.cordon.platform.disk.Disk;
import dev.cordon.platform.door.Logins;
import dev.cordon.platform.kafka.Cluster;
import dev.cordon.platform.node.NodeDisk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;

/**
 * What a process is told at start, as {@code --cordon.NAME=VALUE} or {@code CORDON_NAME}.
 *
 * @param service the service that this process runs, such as {@code gateway}, or {@code standalone}
 * @param process names this process's tables and its place in consumer groups; the service's name
 *     by default
 * @param home the folder that holds all state; {@code ~/.cordon} by default
 * @param kafka the brokers, as {@code host:port,…}
 * @param schemaRegistry the registry's URL
 * @param address the address to listen on; loopback by default
 * @param port the HTTP port; 0, the default, picks a free one
 * @param publicUrl the URL at which people reach the API; this process's own by default
 * @param node the node that this process is part of; {@code local} by default
 * @param nodes for the gateway, each node's name and its executor's URL; by default, this process
 * @param partitions how many partitions the run log has, which must never change; 4 by default
 */
public record Settings(
    String service,
    String process,
    Path home,
    String kafka,
    String schemaRegistry,
    String address,
    int port,
    String publicUrl,
    String node,
    Map<String, String> nodes,
    int partitions) {

  /** Whether this process runs every service. */
  public boolean isStandalone() {
    return service.equals("standalone");
  }

  /** Whether this process is part of a node and of nothing else, so that it holds few rights. */
  public boolean isNode() {
    return service.equals("workspace") || service.equals("executor");
  }

  /** This node's folders. */
  public NodeDisk nodeDisk() {
    return new NodeDisk(home.resolve("nodes").resolve(node));
  }

  /** A private folder for one service's own state. */
  public Path folder(String name) throws IOException {
    return Disk.privateFolder(home.resolve(name));
  }

  /** A node's two processes share its login. */
  Cluster cluster() {
    String login = isNode() ? Logins.node(node) : Logins.service(service);
    return new Cluster(
        kafka,
        schemaRegistry,
        login,
        process,
        partitions,
        isNode() ? Set.of(node) : nodes.keySet());
  }
}
