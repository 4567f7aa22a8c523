package dev.cordon.policy;

import dev.cordon.platform.service.Services;

/** The policy service as a process of its own. */
public final class PolicyApplication {
  private PolicyApplication() {}

  public static void main(String[] arguments) {
    Services.start("policy", arguments, PolicyService.class);
  }
}
