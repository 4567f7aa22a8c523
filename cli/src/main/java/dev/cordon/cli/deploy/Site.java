package dev.cordon.cli.deploy;

import dev.cordon.cli.client.Problem;
import dev.cordon.evidence.attest.Keyring;
import dev.cordon.platform.disk.Disk;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A private folder with one folder for each process, which holds that process's secrets and no
 * other's. A path in any of its files is a file's name, from the process's working folder.
 *
 * <p>Once written, a file is the operator's. Adding a node only adds files and lines.
 */
public final class Site {
  private static final String SHAPE = "site.json";
  private static final String AUTHORITY = "authority.pem";
  private static final String CONFIG = "shared/config.yaml";
  private static final String TRUST = "setup/trust.pem";
  private static final String SNAPSHOT_KEY = "evidence/snapshot-key";
  private static final Pattern NODES =
      Pattern.compile("(?m)^kafka:.*\\R(?:(?:[ #].*)?\\R)*?  nodes: \\[([^]\\n]*)]");

  private static final Map<String, List<String>> S3_RIGHTS =
      Map.of(
          "gateway", List.of("Read:*", "Write:*"),
          "policy", List.of("Read:blobs/*", "Write:blobs/*"),
          "evidence", List.of("Read:blobs/*", "Write:*"),
          "review", List.of("Read:blobs/*"));

  private final Path folder;
  private final Shape shape;

  private Site(Path folder, Shape shape) {
    this.folder = folder;
    this.shape = shape;
  }

  /**
   * Makes a site, whole or not at all, where nothing is yet.
   *
   * @param nodes as {@link #addNode} takes them; Compose has its own two
   * @param trusted the authorities of outside servers, as PEM
   */
  public static Site create(
      Path folder, Shape shape, List<String> nodes, String trusted, Instant now)
      throws IOException {
    if (Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
      throw Problem.badInput(
          "site_exists", folder + " exists, and its secrets are never replaced; name a new folder");
    }
    boolean compose = shape.target() == Shape.Target.compose;
    if (compose != nodes.isEmpty()) {
      throw Shape.usage(
          compose
              ? "Compose has the nodes a and b; add others afterwards, with add-node"
              : "name at least one --node");
    }
    Path draft = Files.createTempDirectory(folder.toAbsolutePath().resolveSibling("."), ".site");
    try {
      Site site = new Site(draft, shape);
      site.begin(trusted, now);
      for (String node : compose ? Manifests.COMPOSE_NODES : nodes) {
        site.addNode(node, now);
      }
      Disk.publish(draft, folder);
    } catch (IOException | RuntimeException e) {
      try (Stream<Path> made = Files.walk(draft)) {
        for (Path path : made.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(path);
        }
      }
      throw e;
    }
    return new Site(folder, shape);
  }

  public static Site open(Path folder) throws IOException {
    if (!Files.isRegularFile(folder.resolve(SHAPE))) {
      throw Problem.badInput("bad_site", folder + " is not a folder that `deploy init` made");
    }
    return new Site(folder, Shape.parse(Files.readAllBytes(folder.resolve(SHAPE))));
  }

  public Shape shape() {
    return shape;
  }

  public Authority authority() throws IOException {
    return new Authority(Files.readString(folder.resolve(AUTHORITY)));
  }

  /**
   * Gives a node its folder, and names it to the gateways, Kafka and the stores.
   *
   * @param given {@code NAME}, or for systemd {@code NAME=HOST[:PORT]}
   * @return its folder's name
   */
  public String addNode(String given, Instant now) throws IOException {
    Node node = Node.parse(given, shape.target());
    String own = node.folder() + "/";
    try (FileChannel lock = FileChannel.open(folder.resolve(SHAPE), StandardOpenOption.WRITE)) {
      lock.lock();
      if (Files.exists(folder.resolve(own + "node.settings"))) {
        throw Problem.badInput("node_exists", "there is a node " + node.name() + " already");
      }
      Draft draft = new Draft(folder);
      Logins logins = new Logins(shape, draft);
      String secret = Draft.secret();
      logins.client(node.folder(), node.login());
      draft.put(own + "trust.pem", draft.read(TRUST));
      draft.put(own + "tls.pem", authority().issue(List.of(node.host()), now));
      draft.put(own + "snapshot-key", draft.read(SNAPSHOT_KEY));
      draft.put(own + "config.yaml", Draft.template("node-config.yaml"));
      draft.put(
          own + "node.settings",
          common()
              + logins.s3(
                  node.login(), List.of("Read:blobs/*", "Write:staging/" + node.name() + "/*"))
              + "node=%s\nnode-secret=%s\n".formatted(node.name(), secret));
      draft.put(own + "workspace.settings", listening(shape.address(), node.port() + 1));
      draft.put(
          own + "executor.settings",
          listening(node.address(), node.port())
              + "server.ssl.certificate=file:tls.pem\n"
              + "server.ssl.certificate-private-key=file:tls.pem\n");

      String gateway = "gateway/gateway.settings";
      draft.append(
          gateway, "nodes." + node.name() + "=", "https://" + node.host() + ":" + node.port());
      draft.append(gateway, "node-secrets." + node.name() + "=", secret);
      nameInConfig(draft, node.name());
      Manifests.ofNode(shape, draft, node);
      draft.commit(own + "node.settings");
    }
    return node.folder();
  }

  /** Replaces each key and certificate that the site's authority issued, and names their files. */
  public List<String> renew(Instant now) throws IOException {
    Authority authority = authority();
    List<String> renewed = new ArrayList<>();
    try (Stream<Path> files = Files.walk(folder, 2)) {
      for (Path file : files.filter(it -> it.toString().endsWith(".pem")).sorted().toList()) {
        Optional<List<String>> hosts = authority.hostsIn(Files.readString(file));
        if (hosts.isPresent()) {
          String name = folder.relativize(file).toString();
          Draft.write(folder, name, authority.issue(hosts.get(), now));
          renewed.add(name);
        }
      }
    }
    return renewed;
  }

  private void begin(String trusted, Instant now) throws IOException {
    Draft draft = new Draft(folder);
    Logins logins = new Logins(shape, draft);
    draft.put(AUTHORITY, Authority.create(now));
    Authority authority = new Authority(draft.read(AUTHORITY));
    String adminToken = Draft.secret();
    draft.put("ca.pem", authority.certificate());
    draft.put("admin-token", adminToken + "\n");
    draft.put(".gitignore", "*\n");
    draft.put(CONFIG, Draft.template("config.yaml"));
    draft.put(TRUST, authority.certificate() + trusted);
    draft.put(SNAPSHOT_KEY, "cordon-snapshot-key-1:" + Draft.secret() + "\n");
    draft.put("evidence/evidence.json", evidenceKey(now));
    draft.put("gateway/ca.pem", authority.certificate());
    logins.begin(authority, now);
    logins.client("setup", "cordon-setup");
    for (String service : Shape.SERVICES) {
      String login = "cordon-" + service;
      logins.client(service, login);
      draft.put(service + "/trust.pem", draft.read(TRUST));
      draft.put(
          service + "/" + service + ".settings",
          common()
              + logins.s3(login, S3_RIGHTS.getOrDefault(service, List.of()))
              + logins.database(service)
              + listening(shape.address(), shape.port(service))
              + "trusted-proxies=%s\nadmin-token=%s\n".formatted(proxies(), adminToken)
              + ownSettings(service));
    }
    Proxy.write(shape, draft, authority, now);
    Manifests.ofSite(shape, draft);
    draft.put(SHAPE, shape.json());
    draft.commit(SHAPE);
  }

  private String evidenceKey(Instant now) throws IOException {
    Path file = folder.resolve("evidence.json");
    Keyring.create(file, List.of(), now);
    String key = Files.readString(file);
    Files.delete(file);
    return key;
  }

  private String common() {
    return "public-url=%s\nkafka=%s\nschema-registry=%s\nkafka-config=kafka.properties\n"
        .formatted(shape.get("url"), shape.get("kafka"), shape.get("schema-registry"));
  }

  private static String listening(String address, int port) {
    return "address=%s\nport=%d\nmetrics-port=%d\n".formatted(address, port, port + Shape.METRICS);
  }

  /** A container's address is not known here, but only the proxy can bring a stranger to it. */
  private String proxies() {
    return shape.target() == Shape.Target.systemd
        ? "127.0.0.1"
        : "10.0.0.0/8,100.64.0.0/10,172.16.0.0/12,192.168.0.0/16,fc00::/7";
  }

  private String ownSettings(String service) {
    String port = shape.publicPort().map(given -> ":" + given).orElse("");
    return switch (service) {
      case "gateway" ->
          "preview-port=%d\n%snode-ca=ca.pem\n"
              .formatted(
                  shape.previewPort(),
                  shape
                      .find("previews")
                      .map(at -> "preview-url=https://*." + at + port + "\n")
                      .orElse(""));
      case "evidence" -> "evidence-key=evidence.json\n";
      default -> "";
    };
  }

  private static void nameInConfig(Draft draft, String node) throws IOException {
    String config = draft.read(CONFIG);
    Matcher list = NODES.matcher(config);
    if (!list.find()) {
      throw draft.changedByHand(CONFIG, "  nodes: [");
    }
    // In quotes, since YAML has other meanings for such names as 1 and null.
    String name = "\"" + node + "\"";
    if (!list.group(1).contains(name)) {
      String added = (list.group(1).isBlank() ? "" : ", ") + name;
      draft.put(CONFIG, new StringBuilder(config).insert(list.end(1), added).toString());
    }
  }
}
