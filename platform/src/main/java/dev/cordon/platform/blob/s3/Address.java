package dev.cordon.platform.blob.s3;

import java.net.URI;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where a bucket is, and the key to it.
 *
 * @param prefix empty, or ends in a slash
 * @param endpoint none for AWS itself
 * @param authorities a PEM file of those to trust in place of Java's own
 */
public record Address(
    String bucket,
    String prefix,
    Optional<URI> endpoint,
    Optional<Path> authorities,
    String region,
    String accessKey,
    String secretKey) {
  private static final Pattern URL =
      Pattern.compile("s3://([a-z0-9][a-z0-9.-]{1,61}[a-z0-9])((?:/[\\w-][\\w.-]*)*)/?");
  private static final Pattern ENDPOINT = Pattern.compile("https?://[\\w.:\\[\\]-]+(/[\\w./-]*)?");

  /** Reads the setting {@code blobs} and those under {@code s3}. None if there is no bucket. */
  public static Optional<Address> read(Function<String, Optional<String>> settings) {
    Optional<String> url = settings.apply("blobs");
    if (url.isEmpty()) {
      return Optional.empty();
    }
    Matcher parts = URL.matcher(url.get());
    if (!parts.matches()) {
      throw new IllegalArgumentException(
          "cordon.blobs must be s3://BUCKET/PREFIX, with letters, digits and ._-/ in the prefix");
    }
    Optional<String> endpoint = settings.apply("s3.endpoint");
    if (endpoint.isPresent() && !ENDPOINT.matcher(endpoint.get()).matches()) {
      throw new IllegalArgumentException("cordon.s3.endpoint must be such as https://HOST:PORT");
    }
    return Optional.of(
        new Address(
            parts.group(1),
            (parts.group(2) + "/").substring(1),
            endpoint.map(URI::create),
            settings.apply("s3.ca").map(Path::of),
            settings.apply("s3.region").orElse("us-east-1"),
            required(settings, "s3.access-key"),
            required(settings, "s3.secret-key")));
  }

  /** Leaves the secret out. */
  @Override
  public String toString() {
    return "s3://" + bucket + "/" + prefix + endpoint.map(url -> " at " + url).orElse("");
  }

  private static String required(Function<String, Optional<String>> settings, String name) {
    return settings
        .apply(name)
        .orElseThrow(() -> new IllegalArgumentException("cordon.blobs needs cordon." + name));
  }
}
