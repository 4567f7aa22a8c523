package dev.cordon.system.cluster;

import dev.cordon.platform.json.Json;
import dev.cordon.system.harness.Wait;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;

/** S3 on loopback, served by SeaweedFS, with one bucket. */
public final class ObjectStore implements AutoCloseable {
  public static final String BUCKET = "cordon";

  /** May do everything. */
  public static final String ADMIN = "admin";

  private final int port = Port.free();
  private final String secret = UUID.randomUUID().toString();
  private final Daemon daemon;

  /**
   * Starts it, and does not wait.
   *
   * @param identities more of SeaweedFS's identities, such as {@link #identity} makes
   */
  public ObjectStore(Path folder, List<?> identities) throws IOException {
    List<Object> all = new ArrayList<>(identities);
    all.add(identity(ADMIN, secret, List.of("Admin", "Read", "Write", "List")));
    Path config = Files.createDirectories(folder).resolve("s3.json");
    Files.write(config, Json.bytes(Map.of("identities", all)));
    List<String> command =
        new ArrayList<>(
            List.of(
                Tool.named("weed"),
                "server",
                "-dir=" + folder,
                "-ip=127.0.0.1",
                "-master.telemetry=false",
                "-master.peers=none",
                "-master.volumeSizeLimitMB=256",
                "-volume.max=64",
                "-volume.preStopSeconds=0",
                "-s3",
                "-s3.config=" + config,
                "-s3.port=" + port,
                "-s3.port.iceberg=0",
                "-s3.localSocket=" + folder.resolve("s3.sock"),
                "-filer.localSocket=" + folder.resolve("filer.sock"),
                "-s3.port.grpc=" + Port.free()));
    for (String part : List.of("master", "volume", "filer")) {
      command.add("-" + part + ".port=" + Port.free());
      command.add("-" + part + ".port.grpc=" + Port.free());
    }
    daemon = new Daemon("s3-" + port, command, Map.of(), () -> Port.isOpen(port));
  }

  /** An identity whose access key is its name. An action is such as {@code Write:cordon/a/*}. */
  public static Map<String, Object> identity(String name, String secret, List<String> actions) {
    return Map.of(
        "name", name,
        "credentials", List.of(Map.of("accessKey", name, "secretKey", secret)),
        "actions", actions);
  }

  /** Waits until the bucket can be written. */
  public ObjectStore await() {
    daemon.await();
    try (S3Client client = admin()) {
      Wait.until("S3 takes an object; see " + daemon.log(), () -> takesAnObject(client));
    }
    return this;
  }

  public Daemon daemon() {
    return daemon;
  }

  public String endpoint() {
    return "http://127.0.0.1:" + port;
  }

  /** The settings of a process that connects as the admin. */
  public Map<String, String> settings() {
    Map<String, String> settings = new HashMap<>();
    settings.put("s3.endpoint", endpoint());
    settings.put("s3.region", "us-east-1");
    settings.put("s3.access-key", ADMIN);
    settings.put("s3.secret-key", secret);
    return settings;
  }

  public S3Client admin() {
    return client(ADMIN, secret);
  }

  public S3Client client(String accessKey, String secretKey) {
    return S3Client.builder()
        .endpointOverride(URI.create(endpoint()))
        .forcePathStyle(true)
        .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
        .region(Region.US_EAST_1)
        .credentialsProvider(
            StaticCredentialsProvider.create(AwsBasicCredentials.create(accessKey, secretKey)))
        .build();
  }

  @Override
  public void close() {
    daemon.close();
  }

  private static boolean takesAnObject(S3Client client) {
    try {
      if (client.listBuckets().buckets().isEmpty()) {
        client.createBucket(request -> request.bucket(BUCKET));
      }
      client.putObject(request -> request.bucket(BUCKET).key("ready"), RequestBody.fromString("."));
      client.deleteObject(request -> request.bucket(BUCKET).key("ready"));
      return true;
    } catch (SdkException notYet) {
      return false;
    }
  }
}
