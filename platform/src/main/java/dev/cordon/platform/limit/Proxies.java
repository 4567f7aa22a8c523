package dev.cordon.platform.limit;

import java.math.BigInteger;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The proxies whose word on a client's address is believed. No name is ever looked up. */
public final class Proxies {
  public static final Proxies NONE = new Proxies(List.of());

  private static final String OCTET = "(25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])";
  private static final Pattern V4 = Pattern.compile(OCTET + "(\\." + OCTET + "){3}");
  private static final Pattern V6 = Pattern.compile("[0-9a-fA-F]{0,4}:[0-9a-fA-F:.]{1,44}");

  /** One subscriber commonly holds a whole IPv6 network of this size. */
  private static final int V6_NETWORK_BITS = 64;

  private record Range(int width, int bits, BigInteger prefix) {
    static Range around(InetAddress address, int bits) {
      int width = widthOf(address);
      return new Range(
          width, bits, new BigInteger(1, address.getAddress()).shiftRight(width - bits));
    }

    boolean holds(InetAddress address) {
      return widthOf(address) == width && equals(around(address, bits));
    }
  }

  private final List<Range> trusted;

  private Proxies(List<Range> trusted) {
    this.trusted = trusted;
  }

  /** Reads addresses and CIDR ranges with commas between, unless one is neither. */
  public static Optional<Proxies> of(String list) {
    List<Range> ranges = new ArrayList<>();
    for (String entry : list.split(",", -1)) {
      String[] halves = entry.strip().split("/", 2);
      Optional<InetAddress> address = literal(halves[0]);
      if (address.isEmpty() || (halves.length == 2 && !halves[1].matches("[0-9]{1,3}"))) {
        return Optional.empty();
      }
      int bits = halves.length == 2 ? Integer.parseInt(halves[1]) : widthOf(address.get());
      if (bits > widthOf(address.get())) {
        return Optional.empty();
      }
      ranges.add(Range.around(address.get(), bits));
    }
    return Optional.of(new Proxies(ranges));
  }

  /**
   * The key under which a request's client is counted. Each proxy appends whom it heard from, so
   * the client is the last hop that is no proxy of ours; what stands before that is the client's
   * own word.
   *
   * @param forwardedFor the values of {@code X-Forwarded-For}, in order
   */
  public String clientOf(String peer, List<String> forwardedFor) {
    Optional<InetAddress> known = literal(peer.replaceFirst("%.*", ""));
    if (known.isEmpty()) {
      return peer;
    }
    InetAddress client = known.get();
    String[] hops = String.join(",", forwardedFor).split(",", -1);
    for (int i = hops.length - 1; i >= 0 && isTrusted(client); i--) {
      Optional<InetAddress> hop = literal(withoutPort(hops[i].strip()));
      if (hop.isEmpty()) {
        break;
      }
      client = hop.get();
    }
    return widthOf(client) > V6_NETWORK_BITS
        ? Range.around(client, V6_NETWORK_BITS).prefix().toString(16) + "/64"
        : client.getHostAddress();
  }

  private boolean isTrusted(InetAddress address) {
    return trusted.stream().anyMatch(range -> range.holds(address));
  }

  private static String withoutPort(String hop) {
    return hop.replaceFirst("^\\[(.*)](:[0-9]+)?$", "$1").replaceFirst("^([0-9.]+):[0-9]+$", "$1");
  }

  private static int widthOf(InetAddress address) {
    return address.getAddress().length * Byte.SIZE;
  }

  /** In brackets, the JDK takes text as an IPv6 address or not at all. */
  private static Optional<InetAddress> literal(String text) {
    boolean v4 = V4.matcher(text).matches();
    if (!v4 && !V6.matcher(text).matches()) {
      return Optional.empty();
    }
    try {
      return Optional.of(InetAddress.getAllByName(v4 ? text : "[" + text + "]")[0]);
    } catch (UnknownHostException malformed) {
      return Optional.empty();
    }
  }
}
