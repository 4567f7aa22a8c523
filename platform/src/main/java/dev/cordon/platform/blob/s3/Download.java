package dev.cordon.platform.blob.s3;

import java.io.IOException;
import java.io.InputStream;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;

/** An object's bytes. A connection that breaks never looks like an object that is short. */
final class Download extends InputStream {
  private final ResponseInputStream<GetObjectResponse> in;
  private final String key;
  private long left;

  Download(ResponseInputStream<GetObjectResponse> in, String key) {
    this.in = in;
    this.key = key;
    Long length = in.response().contentLength();
    left = length == null ? 0 : length;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    int read;
    try {
      read = in.read(buffer, offset, length);
    } catch (IOException | SdkException e) {
      throw new Unavailable("S3 stopped sending " + key + ": " + e.getMessage(), e);
    }
    if (read < 0 && left > 0) {
      throw new Unavailable("S3 stopped sending " + key, null);
    }
    left -= Math.max(read, 0);
    return read;
  }

  @Override
  public void close() throws IOException {
    if (left > 0) {
      in.abort(); // Closing would read the rest.
    } else {
      in.close();
    }
  }
}
