package dev.cordon.platform.kafka;

import java.util.Map;

/** What every Kafka client of this process connects with: the brokers, and any SASL or TLS. */
public record ClientProperties(Map<String, String> values) {
  /** The values may hold a password. */
  @Override
  public String toString() {
    return "ClientProperties" + values.keySet();
  }
}
