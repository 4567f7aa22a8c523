package dev.cordon.platform.http.door;

import dev.cordon.platform.disk.DiskFull;
import dev.cordon.platform.disk.Space;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import org.springframework.web.servlet.HandlerInterceptor;

/** Refuses a file for a sandbox while the disk is nearly full, before a byte of it is read. */
public final class Uploads implements HandlerInterceptor {
  /** The gateway's routes, and the node's. */
  public static final List<String> PATHS =
      List.of("/v1/runs/*/files", "/files", "/node/v1/runs/*/files");

  private final Space space;
  private final boolean isStoredHere;

  /**
   * @param isStoredHere false for a gateway, which only passes a file on
   */
  public Uploads(Space space, boolean isStoredHere) {
    this.isStoredHere = isStoredHere;
    this.space = space;
  }

  @Override
  public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler)
      throws DiskFull {
    if (List.of("PUT", "POST").contains(request.getMethod())) {
      space.requireForNewWork(isStoredHere ? request.getContentLengthLong() : 0);
    }
    return true;
  }
}
