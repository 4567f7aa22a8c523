package dev.cordon.platform.blob.s3;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Request;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.S3Exception;
import software.amazon.awssdk.services.s3.model.S3Object;

/**
 * Objects by keys that are relative to the prefix. A missing object is a {@link
 * NoSuchFileException}, an outage is {@link Unavailable}, and a refusal is any other failure.
 */
public final class Bucket implements AutoCloseable {
  /** The HTTP client holds a request's body in memory. */
  private static final int PART_BYTES = 8 << 20;

  /** The largest object, since S3 takes 10,000 parts. */
  public static final long MAX_BYTES = 10_000L * PART_BYTES;

  private static final int UPLOADS_AT_ONCE = 4;
  private static final String PUT_AT = "put-at";
  private static final String ONLY_IF_ABSENT = "*";

  /**
   * An object.
   *
   * @param at when it was written: in a listing by S3's clock, and otherwise by its writer's
   * @param tag changes with its bytes
   */
  public record Entry(String key, long size, Instant at, String tag) {}

  /** Takes the objects of a listing. */
  @FunctionalInterface
  public interface Visitor {
    void visit(Entry entry) throws IOException;
  }

  /** Sends one part of an upload, and gives its tag. */
  @FunctionalInterface
  private interface Part {
    String send(String upload, int number, long from, long size) throws IOException;
  }

  private static final class Unmet extends IOException {
    Unmet(String key, Throwable cause) {
      super(key + " was changed meanwhile", cause);
    }
  }

  private final Address address;
  private final String name;
  private final S3Client s3;
  private final Semaphore uploads = new Semaphore(UPLOADS_AT_ONCE, true);

  public Bucket(Address address) throws IOException {
    this.address = address;
    name = address.bucket();
    s3 = Clients.of(address);
  }

  /** Throws unless S3 answers, has the bucket and takes the key. */
  public void check() throws IOException {
    call("list", "", () -> s3.listObjectsV2(it -> it.bucket(name).prefix(full("")).maxKeys(1)));
  }

  public Optional<Entry> find(String key) throws IOException {
    try {
      HeadObjectResponse head =
          call("read", key, () -> s3.headObject(it -> it.bucket(name).key(full(key))));
      return Optional.of(new Entry(key, head.contentLength(), timeOf(head), head.eTag()));
    } catch (NoSuchFileException none) {
      return Optional.empty();
    }
  }

  public InputStream open(String key) throws IOException {
    return download(key, null);
  }

  /** Reads a range, or as much of it as there is. */
  public InputStream open(String key, long from, long size) throws IOException {
    return download(key, range(from, size));
  }

  /** Visits every object whose key starts with {@code under}. */
  public void list(String under, Visitor visitor) throws IOException {
    ListObjectsV2Request.Builder request =
        ListObjectsV2Request.builder().bucket(name).prefix(full(under));
    ListObjectsV2Response page;
    do {
      page = call("list", under, () -> s3.listObjectsV2(request.build()));
      for (S3Object each : page.contents()) {
        String key = each.key().substring(address.prefix().length());
        visitor.visit(new Entry(key, each.size(), each.lastModified(), each.eTag()));
      }
      request.continuationToken(page.nextContinuationToken());
    } while (Boolean.TRUE.equals(page.isTruncated()));
  }

  /** Writes an object, over any that is there. */
  public void put(String key, FileChannel file) throws IOException {
    upload(key, file, null);
  }

  public void put(String key, byte[] bytes) throws IOException {
    send(key, RequestBody.fromBytes(bytes), null);
  }

  /** Writes an object unless there is one, and says whether it did. */
  public boolean create(String key, FileChannel file) throws IOException {
    try {
      upload(key, file, ONLY_IF_ABSENT);
      return true;
    } catch (Unmet exists) {
      return false;
    }
  }

  public boolean create(String key, byte[] bytes) throws IOException {
    try {
      send(key, RequestBody.fromBytes(bytes), ONLY_IF_ABSENT);
      return true;
    } catch (Unmet exists) {
      return false;
    }
  }

  /**
   * Has S3 copy an object, and says whether it did. It does not if the target exists, or if the
   * source is no longer as it was listed.
   */
  public boolean copy(Entry source, String key) throws IOException {
    try {
      if (source.size() <= PART_BYTES) {
        call(
            "write",
            key,
            () ->
                s3.copyObject(
                    it ->
                        it.sourceBucket(name)
                            .sourceKey(full(source.key()))
                            .copySourceIfMatch(source.tag())
                            .destinationBucket(name)
                            .destinationKey(full(key))
                            .ifNoneMatch(ONLY_IF_ABSENT)));
      } else {
        inParts(
            key,
            source.size(),
            ONLY_IF_ABSENT,
            (upload, number, from, size) ->
                copyPart(source, key, upload, number, range(from, size)));
      }
      return true;
    } catch (Unmet | NoSuchFileException changed) {
      return false;
    }
  }

  public void delete(String key) throws IOException {
    call("delete", key, () -> s3.deleteObject(it -> it.bucket(name).key(full(key))));
  }

  @Override
  public void close() {
    s3.close();
  }

  private InputStream download(String key, @Nullable String range) throws IOException {
    return new Download(
        call("read", key, () -> s3.getObject(it -> it.bucket(name).key(full(key)).range(range))),
        key);
  }

  private void upload(String key, FileChannel file, @Nullable String condition) throws IOException {
    if (file.size() <= PART_BYTES) {
      send(key, body(file, 0, file.size()), condition);
      return;
    }
    inParts(
        key,
        file.size(),
        condition,
        (upload, number, from, size) ->
            inTurn(
                key,
                () ->
                    s3.uploadPart(
                            it ->
                                it.bucket(name).key(full(key)).uploadId(upload).partNumber(number),
                            body(file, from, size))
                        .eTag()));
  }

  private void send(String key, RequestBody body, @Nullable String condition) throws IOException {
    inTurn(
        key,
        () ->
            s3.putObject(
                it -> it.bucket(name).key(full(key)).metadata(stamp()).ifNoneMatch(condition),
                body));
  }

  private String copyPart(Entry source, String key, String upload, int number, String range)
      throws IOException {
    return call(
            "write",
            key,
            () ->
                s3.uploadPartCopy(
                    it ->
                        it.sourceBucket(name)
                            .sourceKey(full(source.key()))
                            .copySourceIfMatch(source.tag())
                            .copySourceRange(range)
                            .destinationBucket(name)
                            .destinationKey(full(key))
                            .uploadId(upload)
                            .partNumber(number)))
        .copyPartResult()
        .eTag();
  }

  private void inParts(String key, long size, @Nullable String condition, Part part)
      throws IOException {
    String upload =
        call(
                "write",
                key,
                () ->
                    s3.createMultipartUpload(
                        it -> it.bucket(name).key(full(key)).metadata(stamp())))
            .uploadId();
    try {
      List<CompletedPart> parts = new ArrayList<>();
      for (long from = 0; from < size; from += PART_BYTES) {
        int number = parts.size() + 1;
        String tag = part.send(upload, number, from, Math.min(PART_BYTES, size - from));
        parts.add(CompletedPart.builder().partNumber(number).eTag(tag).build());
      }
      call(
          "write",
          key,
          () ->
              s3.completeMultipartUpload(
                  it ->
                      it.bucket(name)
                          .key(full(key))
                          .uploadId(upload)
                          .ifNoneMatch(condition)
                          .multipartUpload(all -> all.parts(parts))));
    } catch (IOException e) {
      try {
        s3.abortMultipartUpload(it -> it.bucket(name).key(full(key)).uploadId(upload));
      } catch (SdkException leftBehind) {
        e.addSuppressed(leftBehind);
      }
      throw e;
    }
  }

  private <T> T inTurn(String key, Supplier<T> upload) throws IOException {
    try {
      uploads.acquire();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("stopped while writing " + key);
    }
    try {
      return call("write", key, upload);
    } finally {
      uploads.release();
    }
  }

  private <T> T call(String verb, String key, Supplier<T> request) throws IOException {
    try {
      return request.get();
    } catch (S3Exception e) {
      throw failure(verb, key, e);
    } catch (SdkException e) {
      throw new Unavailable("cannot reach " + address + ": " + e.getMessage(), e);
    }
  }

  private IOException failure(String verb, String key, S3Exception e) {
    String code = e.awsErrorDetails() == null ? null : e.awsErrorDetails().errorCode();
    int status = e.statusCode();
    String what =
        "cannot %s %s in %s (%s): "
            .formatted(
                verb, key.isEmpty() ? "objects" : key, address, code == null ? status : code);
    if ("NoSuchBucket".equals(code)) {
      return new IOException(what + "create the bucket, or correct cordon.blobs", e);
    }
    if (status == 404 && !"NoSuchUpload".equals(code)) {
      return new NoSuchFileException(key);
    }
    if (status == 412) {
      return new Unmet(key, e);
    }
    if (status == 403) {
      return new IOException(
          what + "check cordon.s3.access-key, cordon.s3.secret-key and the rights of that key", e);
    }
    // A 409 is two conditional writes at once, and a 200 a copy that failed after it began.
    return status >= 500 || List.of(200, 404, 408, 409, 429).contains(status)
        ? new Unavailable(what + e.getMessage(), e)
        : new IOException(what + e.getMessage(), e);
  }

  private String full(String key) {
    return address.prefix() + key;
  }

  private static RequestBody body(FileChannel file, long from, long size) {
    return RequestBody.fromContentProvider(
        () -> new Slice(file, from, size), size, "application/octet-stream");
  }

  private static String range(long from, long size) {
    return "bytes=" + from + "-" + (from + size - 1);
  }

  private static Map<String, String> stamp() {
    return Map.of(PUT_AT, Instant.now().toString());
  }

  /** S3's own time is in whole seconds, so it is rounded up where an object has no other. */
  private static Instant timeOf(HeadObjectResponse head) {
    try {
      return Instant.parse(
          head.metadata().entrySet().stream()
              .filter(field -> field.getKey().equalsIgnoreCase(PUT_AT))
              .map(Map.Entry::getValue)
              .findFirst()
              .orElse(""));
    } catch (DateTimeParseException none) {
      return head.lastModified().plusSeconds(1);
    }
  }
}
