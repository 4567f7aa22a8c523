package dev.cordon.review;

import dev.cordon.platform.service.Services;

/** The review service as a process of its own. */
public final class ReviewApplication {
  private ReviewApplication() {}

  public static void main(String[] arguments) {
    Services.start("review", arguments, ReviewService.class);
  }
}
