package dev.cordon.evidence;

import dev.cordon.platform.service.Services;

/** The evidence service as a process of its own. */
public final class EvidenceApplication {
  private EvidenceApplication() {}

  public static void main(String[] arguments) {
    Services.start("evidence", arguments, EvidenceService.class);
  }
}
