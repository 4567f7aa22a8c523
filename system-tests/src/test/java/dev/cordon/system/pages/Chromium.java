package dev.cordon.system.pages;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Playwright;
import dev.cordon.system.harness.Checkout;
import dev.cordon.system.harness.Lasting;
import dev.cordon.system.harness.Programs;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/** Gives tests one headless Chromium between them: the one in {@code CHROMIUM}, or on the PATH. */
final class Chromium implements ParameterResolver {
  /** Nothing of the browser's own reaches for the network. */
  private static final List<String> QUIET =
      List.of(
          "--disable-background-networking",
          "--disable-component-update",
          "--disable-sync",
          "--disable-quic",
          "--disable-gpu",
          "--no-first-run",
          "--no-proxy-server",
          "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE *.localhost");

  private static final Lasting<Held> HELD = new Lasting<>(Chromium::start);

  private record Held(Playwright playwright, Browser browser) implements AutoCloseable {
    @Override
    public void close() {
      browser.close();
      playwright.close();
    }
  }

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    return parameter.getParameter().getType() == Browser.class;
  }

  @Override
  public Browser resolveParameter(ParameterContext parameter, ExtensionContext context) {
    return HELD.get().browser();
  }

  private static Held start() {
    Playwright playwright =
        Playwright.create(
            new Playwright.CreateOptions()
                .setEnv(
                    Map.of(
                        "PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD",
                        "1",
                        "PLAYWRIGHT_NODEJS_PATH",
                        onPath("node"))));
    String program = Objects.requireNonNullElse(System.getenv("CHROMIUM"), "chromium");
    return new Held(
        playwright,
        playwright
            .chromium()
            .launch(
                new BrowserType.LaunchOptions()
                    .setExecutablePath(Path.of(onPath(program)))
                    .setArgs(QUIET)));
  }

  private static String onPath(String program) {
    return Programs.run(Checkout.ROOT, "sh", "-c", "command -v \"$0\"", program);
  }
}
