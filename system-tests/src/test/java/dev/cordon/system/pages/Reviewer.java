package dev.cordon.system.pages;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import dev.cordon.system.harness.Api;
import dev.cordon.system.harness.Server;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * A person at a browser. Closing it fails the test if a page raised an error, broke its content
 * security policy, opened a dialog, or asked another server for anything.
 */
final class Reviewer implements AutoCloseable {
  final Page page;
  private final String url;
  private final BrowserContext context;
  private final List<String> faults = new CopyOnWriteArrayList<>();

  Reviewer(Browser browser, Server server) {
    this(browser, server, new Browser.NewContextOptions());
  }

  Reviewer(Browser browser, Server server, Browser.NewContextOptions options) {
    url = server.url();
    context = browser.newContext(options);
    context.setDefaultTimeout(60_000);
    page = context.newPage();
    page.onPageError(faults::add);
    page.onConsoleMessage(
        message -> {
          if (message.type().equals("error") && !message.text().contains("status of 4")) {
            faults.add(message.location() + ": " + message.text());
          }
        });
    page.onDialog(
        dialog -> {
          faults.add("a dialog: " + dialog.message());
          dialog.dismiss();
        });
    page.onRequest(
        request -> {
          if (!request.url().startsWith(url + "/")) {
            faults.add("a request for " + request.url());
          }
        });
  }

  /** A new token with one role. */
  static String token(Api api, String name, String role, String... groups) {
    return api.post("/v1/tokens", Map.of("name", name, "roles", role, "groups", List.of(groups)))
        .expect(201)
        .json()
        .get("token")
        .asString();
  }

  /** Follows a link to a page, and signs in when asked to. */
  Reviewer signIn(String token, String path) {
    visit(path);
    page.getByLabel("Token").fill(token);
    press("Sign in");
    page.waitForSelector("#nav");
    return this;
  }

  void visit(String path) {
    page.navigate(url + path);
  }

  void press(String button) {
    button(button).click();
  }

  Locator button(String name) {
    return page.getByRole(
        AriaRole.BUTTON, new Page.GetByRoleOptions().setName(name).setExact(true));
  }

  void follow(String link) {
    page.getByRole(AriaRole.LINK, new Page.GetByRoleOptions().setName(link)).first().click();
  }

  /** Waits, with no reload, until a part of the page shows a text. It returns all of that part. */
  String sees(String part, String text) {
    Locator found = page.locator(part).filter(new Locator.FilterOptions().setHasText(text)).first();
    found.waitFor();
    return found.innerText();
  }

  @Override
  public void close() {
    context.close();
    assertThat(faults).isEmpty();
  }
}
