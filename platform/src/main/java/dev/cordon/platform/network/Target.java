package dev.cordon.platform.network;

import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A host, in the one spelling that rules are matched against, and a port. */
public record Target(String host, int port) {
  private static final Pattern NAME = Pattern.compile("[a-z0-9_-]{1,63}(\\.[a-z0-9_-]{1,63})*");
  private static final Pattern NUMERIC = Pattern.compile("(.*\\.)?([0-9]+|0x[0-9a-f]*)");
  private static final Pattern IPV4 =
      Pattern.compile(
          "((25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)\\.){3}(25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)");
  private static final Pattern IPV6 = Pattern.compile("[0-9a-f]*:[0-9a-f:.]{2,44}");
  private static final Pattern AUTHORITY = Pattern.compile("(\\[[^]]+]|[^:]+)(?::(\\d{1,5}))?");

  public Target {
    host = canonical(host);
    if (port < 1 || port > 65535) {
      throw new IllegalArgumentException("a port is a number from 1 to 65535");
    }
  }

  /** Reads {@code HOST} or {@code HOST:PORT}, or throws {@link IllegalArgumentException}. */
  public static Target parse(String authority, int usualPort) {
    Matcher parts = AUTHORITY.matcher(authority);
    if (!parts.matches()) {
      throw new IllegalArgumentException("it is not HOST or HOST:PORT");
    }
    return new Target(
        parts.group(1), parts.group(2) == null ? usualPort : Integer.parseInt(parts.group(2)));
  }

  /** Where an HTTP or HTTPS URL leads. */
  public static Target of(URI url) {
    String authority = Objects.requireNonNullElse(url.getRawAuthority(), "");
    return parse(
        authority.substring(authority.lastIndexOf('@') + 1),
        "https".equals(url.getScheme()) ? 443 : 80);
  }

  /** Numbers that resolvers read as addresses, such as {@code 0x7f.1}, are refused. */
  public static String canonical(String written) {
    String host = written.toLowerCase(Locale.ROOT).replaceFirst("^\\[(.*)]$", "$1");
    if (IPV6.matcher(host).matches()) {
      try {
        return InetAddress.getByName("[" + host + "]").getHostAddress(); // Never a look-up.
      } catch (UnknownHostException e) {
        throw new IllegalArgumentException("it is not an IPv6 address", e);
      }
    }
    host = host.endsWith(".") ? host.substring(0, host.length() - 1) : host;
    if (host.length() > 253
        || !NAME.matcher(host).matches()
        || (NUMERIC.matcher(host).matches() && !isAddress(host))) {
      throw new IllegalArgumentException(
          "it is neither a host's name nor an address in the usual form");
    }
    return host;
  }

  /** Whether a canonical host is an address and not a name. */
  public static boolean isAddress(String host) {
    return host.contains(":") || IPV4.matcher(host).matches();
  }

  /** As a URL writes it, without the port if that is {@code usualPort}. */
  public String authority(int usualPort) {
    return (host.contains(":") ? "[" + host + "]" : host) + (port == usualPort ? "" : ":" + port);
  }

  @Override
  public String toString() {
    return authority(0);
  }
}
