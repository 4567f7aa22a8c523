package dev.cordon.gateway.schedule;

import dev.cordon.platform.config.ConfigFile;
import dev.cordon.platform.document.InputError;
import java.io.IOException;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The quotas in force. While config.yaml cannot be read, the last that could be stay in force. */
public final class QuotaFile implements Supplier<Quotas> {
  private static final Logger LOG = LoggerFactory.getLogger(QuotaFile.class);

  private final ConfigFile config;
  private Quotas last = Quotas.DEFAULT;
  private String problem = "";

  public QuotaFile(ConfigFile config) {
    this.config = config;
  }

  @Override
  public synchronized Quotas get() {
    try {
      last = Quotas.read(config.section("quotas"));
      problem = "";
    } catch (InputError | IOException e) {
      if (!problem.equals(e.toString())) {
        LOG.error("The quotas stay as they were: {}", e.getMessage());
      }
      problem = e.toString();
    }
    return last;
  }
}
