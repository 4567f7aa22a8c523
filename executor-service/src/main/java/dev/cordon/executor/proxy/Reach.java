package dev.cordon.executor.proxy;

import io.netty.handler.ipfilter.IpFilterRuleType;
import io.netty.handler.ipfilter.IpSubnetFilterRule;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** How far in an address lies, and so how plainly a rule must name it. */
public enum Reach {
  /** On the Internet. */
  PUBLIC,
  /** On a private network, or the node itself: for a rule with {@code private: true}. */
  PRIVATE,
  /** Link-local, a cloud's metadata service, or no one host: for a rule that gives the address. */
  ANY;

  private static final List<IpSubnetFilterRule> SPECIAL =
      ranges(
          "0.0.0.0/8 169.254.0.0/16 224.0.0.0/3 192.0.0.0/24 100.100.100.200/32 168.63.129.16/32 fe80::/10 ff00::/8 fd00:ec2::/32 fd20:ce::/32 2001::/32 64:ff9b:1::/48");
  private static final List<IpSubnetFilterRule> INTERNAL =
      ranges(
          "10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 172.16.0.0/12 192.168.0.0/16 198.18.0.0/15 fc00::/7 fec0::/10 ::1/128");
  private static final List<IpSubnetFilterRule> ENDS_IN_IPV4 = ranges("64:ff9b::/96 ::/96");
  private static final List<IpSubnetFilterRule> SIX_TO_FOUR = ranges("2002::/16");

  static Reach of(InetAddress address) throws UnknownHostException {
    if (isIn(SPECIAL, address)) {
      return ANY;
    }
    if (isIn(INTERNAL, address)) {
      return PRIVATE;
    }
    int inner = isIn(ENDS_IN_IPV4, address) ? 12 : isIn(SIX_TO_FOUR, address) ? 2 : -1;
    return inner < 0
        ? PUBLIC
        : of(InetAddress.getByAddress(Arrays.copyOfRange(address.getAddress(), inner, inner + 4)));
  }

  private static boolean isIn(List<IpSubnetFilterRule> ranges, InetAddress address) {
    return ranges.stream().anyMatch(range -> range.matches(new InetSocketAddress(address, 0)));
  }

  private static List<IpSubnetFilterRule> ranges(String list) {
    return Stream.of(list.split(" ", -1))
        .map(range -> new IpSubnetFilterRule(range, IpFilterRuleType.REJECT))
        .toList();
  }
}
