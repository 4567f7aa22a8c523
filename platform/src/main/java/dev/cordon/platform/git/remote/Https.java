package dev.cordon.platform.git.remote;

import dev.cordon.platform.tls.Authorities;
import java.io.IOException;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.URL;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.Optional;
import org.eclipse.jgit.transport.http.HttpConnection;
import org.eclipse.jgit.transport.http.HttpConnectionFactory;
import org.eclipse.jgit.transport.http.JDKHttpConnectionFactory;
import org.eclipse.jgit.util.HttpSupport;

/**
 * Makes the HTTP connections for one repository. Each is given the token only if its own URL lies
 * in the token's scope, so no redirect or link can lead a token elsewhere.
 */
final class Https implements HttpConnectionFactory {
  private final HttpConnectionFactory plain = new JDKHttpConnectionFactory();
  private final Optional<Access> access;

  Https(Optional<Access> access) {
    this.access = access;
  }

  @Override
  public HttpConnection create(URL url) throws IOException {
    return create(url, HttpSupport.proxyFor(ProxySelector.getDefault(), url));
  }

  @Override
  public HttpConnection create(URL url, Proxy proxy) throws IOException {
    HttpConnection connection = plain.create(url, proxy);
    Optional<Remote> place = Remote.tryParse(url.toString());
    access
        .filter(known -> place.filter(known::covers).isPresent())
        .flatMap(Access::authorization)
        .ifPresent(value -> connection.setRequestProperty("Authorization", value));
    Optional<Path> caFile =
        access
            .filter(known -> known.scope().host().equalsIgnoreCase(url.getHost()))
            .flatMap(Access::caFile);
    if (caFile.isPresent() && url.getProtocol().equals("https")) {
      try {
        connection.configure(null, Authorities.trusting(caFile.get()), null);
      } catch (GeneralSecurityException e) {
        throw new IOException("cannot set up TLS for " + url.getHost(), e);
      }
    }
    return connection;
  }
}
