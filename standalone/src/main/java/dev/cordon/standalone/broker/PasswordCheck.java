package dev.cordon.standalone.broker;

import dev.cordon.platform.door.LocalLogins;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javax.security.auth.callback.Callback;
import javax.security.auth.callback.NameCallback;
import javax.security.auth.callback.UnsupportedCallbackException;
import javax.security.auth.login.AppConfigurationEntry;
import org.apache.kafka.common.security.auth.AuthenticateCallbackHandler;
import org.apache.kafka.common.security.plain.PlainAuthenticateCallback;
import org.jspecify.annotations.Nullable;

/** Checks a SASL/PLAIN login against the home's key. Kafka makes one for each listener. */
public final class PasswordCheck implements AuthenticateCallbackHandler {
  /** The broker's setting that names the folder with the key. */
  static final String HOME = "cordon.home";

  private volatile @Nullable LocalLogins logins;

  @Override
  public void configure(
      Map<String, ?> settings, String mechanism, List<AppConfigurationEntry> jaas) {
    try {
      logins = LocalLogins.read(Path.of(String.valueOf(settings.get(HOME))));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void handle(Callback[] callbacks) throws UnsupportedCallbackException {
    LocalLogins known = logins;
    String login = null;
    for (Callback callback : callbacks) {
      if (callback instanceof NameCallback name) {
        login = name.getDefaultName();
      } else if (callback instanceof PlainAuthenticateCallback check) {
        check.authenticated(
            known != null && login != null && known.accepts(login, new String(check.password())));
      } else {
        throw new UnsupportedCallbackException(callback);
      }
    }
  }

  @Override
  public void close() {}
}
