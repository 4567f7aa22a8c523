package dev.cordon.gateway.link;

import java.net.URI;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;

/** One route of one node, with what it takes to call it. */
public record Dial(URI uri, String secret, SSLContext trust) {
  public int port() {
    return uri.getPort() > 0 ? uri.getPort() : isSecure() ? 443 : 80;
  }

  /** For an HTTPS URL, a client's engine that checks the node's certificate and its name. */
  public Optional<SSLEngine> tls() {
    if (!isSecure()) {
      return Optional.empty();
    }
    SSLEngine engine = trust.createSSLEngine(uri.getHost(), port());
    engine.setUseClientMode(true);
    SSLParameters parameters = engine.getSSLParameters();
    parameters.setEndpointIdentificationAlgorithm("HTTPS");
    engine.setSSLParameters(parameters);
    return Optional.of(engine);
  }

  /** Without the secret. */
  @Override
  public String toString() {
    return uri.toString();
  }

  private boolean isSecure() {
    return "https".equalsIgnoreCase(uri.getScheme());
  }
}
