package dev.cordon.platform.blob.s3;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** S3 gave no answer, or asked for another try. It says nothing about the object. */
public final class Unavailable extends IOException {
  Unavailable(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
