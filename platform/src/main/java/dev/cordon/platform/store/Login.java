package dev.cordon.platform.store;

import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Properties;

/** How to reach PostgreSQL. The URL may hold any of its driver's options, such as those of TLS. */
public record Login(String url, Optional<String> user, Optional<String> password) {
  public Login {
    if (!url.matches("jdbc:postgresql://[^/?@]+/[^/?]*(\\?.*)?")) {
      throw new IllegalArgumentException(
          "cordon.database must be such as jdbc:postgresql://HOST:5432/DATABASE");
    }
  }

  /** Leaves out the password, and the options since they may hold one. */
  @Override
  public String toString() {
    return url.replaceFirst("\\?.*", "");
  }

  Session connect(String application) throws SQLException {
    Properties properties = new Properties();
    user.ifPresent(name -> properties.setProperty("user", name));
    password.ifPresent(secret -> properties.setProperty("password", secret));
    properties.setProperty("connectTimeout", "5");
    properties.setProperty("loginTimeout", "10");
    properties.setProperty("socketTimeout", "120");
    properties.setProperty("tcpKeepAlive", "true");
    Session session;
    try {
      session = new Session(DriverManager.getConnection(url, properties));
    } catch (SQLException e) {
      String why = String.valueOf(e.getMessage()).replace(url, toString());
      throw new SQLException(
          "cannot connect to " + this + ": " + why, e.getSQLState(), e.getCause());
    }
    try {
      // The server notices within half a minute that a machine has vanished, and frees its lock.
      session.execute(
          "SET tcp_keepalives_idle = 15; SET tcp_keepalives_interval = 5;"
              + " SET tcp_keepalives_count = 3; SET tcp_user_timeout = 30000;"
              + " SET application_name = '"
              + application
              + "'");
      return session;
    } catch (SQLException e) {
      session.close();
      throw e;
    }
  }
}
