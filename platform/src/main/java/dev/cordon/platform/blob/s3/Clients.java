package dev.cordon.platform.blob.s3;

import dev.cordon.platform.tls.Authorities;
import dev.cordon.platform.value.RunFailure;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import javax.net.ssl.TrustManager;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.defaultsmode.DefaultsMode;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;

/** Sets the SDK up from an address, so that it looks nowhere else for a key or a region. */
final class Clients {
  private Clients() {}

  static S3Client of(Address address) throws IOException {
    UrlConnectionHttpClient.Builder http =
        UrlConnectionHttpClient.builder()
            .connectionTimeout(Duration.ofSeconds(5))
            .socketTimeout(Duration.ofSeconds(30));
    if (address.authorities().isPresent()) {
      TrustManager[] trust = trusting(address.authorities().get());
      http.tlsTrustManagersProvider(() -> trust);
    }
    S3ClientBuilder builder =
        S3Client.builder()
            .defaultsMode(DefaultsMode.STANDARD)
            .httpClientBuilder(http)
            .region(Region.of(address.region()))
            .credentialsProvider(
                StaticCredentialsProvider.create(
                    AwsBasicCredentials.create(address.accessKey(), address.secretKey())))
            // Not every store knows the SDK's checksums, and all that is read is checked anyway.
            .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
            .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED);
    address.endpoint().ifPresent(url -> builder.endpointOverride(url).forcePathStyle(true));
    return builder.build();
  }

  private static TrustManager[] trusting(Path pem) throws IOException {
    try {
      return Authorities.trusting(pem);
    } catch (RunFailure e) {
      throw new IOException("cordon.s3.ca: " + e.getMessage(), e);
    }
  }
}
