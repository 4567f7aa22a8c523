package dev.cordon.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.cli.client.Api;
import dev.cordon.cli.client.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "browser",
    description = "Drive the browser in a run's sandbox.",
    subcommands = {
      BrowserCommands.Start.class,
      BrowserCommands.Navigate.class,
      BrowserCommands.Read.class,
      BrowserCommands.Click.class,
      BrowserCommands.Type.class,
      BrowserCommands.Press.class,
      BrowserCommands.Scroll.class,
      BrowserCommands.Screenshot.class,
      BrowserCommands.DevTools.class
    })
final class BrowserCommands {
  private static final Pattern POINT = Pattern.compile("([0-9]+), *([0-9]+)");

  /** More than the server takes, so that text which is too long is refused and never cut. */
  private static final int MAX_INPUT_BYTES = 300_000;

  @Command(
      name = "start",
      description = "Start the browser. Every other command does so if it must.")
  static final class Start implements Action {
    @Mixin RunName name = new RunName();

    @Override
    public int run(Session session) {
      Json browser = session.api().post(name.path() + "/browser", Json.object());
      session
          .screen()
          .row(
              browser.text("command"),
              browser.text("state").equals("running") ? "running" : "waits for approval");
      session.answer(browser);
      return 0;
    }
  }

  @Command(name = "navigate", description = "Load a page.")
  static final class Navigate implements Action {
    @Mixin RunName name = new RunName();

    @Parameters(index = "1", paramLabel = "URL", description = "An http or https URL.")
    String url = "";

    @Override
    public int run(Session session) {
      return show(session, order(session, name, "navigate", Json.object().with("url", url)));
    }
  }

  @Command(name = "read", description = "Print the page's text, and its links, buttons and fields.")
  static final class Read implements Action {
    @Mixin RunName name = new RunName();

    @Parameters(
        index = "1",
        arity = "0..1",
        paramLabel = "SELECTOR",
        description = "Only this element.")
    @Nullable String selector;

    @Option(names = "--offset", paramLabel = "N", description = "Start at this character.")
    @Nullable Integer offset;

    @Override
    public int run(Session session) {
      Json page =
          order(
              session,
              name,
              "read",
              Json.object().with("selector", selector).with("offset", offset));
      show(session, page);
      page.text("text").lines().forEach(session.screen()::line);
      if (page.has("next_offset")) {
        session.screen().row("more", "--offset " + page.number("next_offset"));
      }
      for (Json control : page.list("controls")) {
        session
            .screen()
            .row(control.text("kind"), control.text("selector") + "  " + control.text("label"));
      }
      return 0;
    }
  }

  @Command(name = "click", description = "Click an element, or a point.")
  static final class Click implements Action {
    @Mixin RunName name = new RunName();

    @Parameters(
        index = "1",
        paramLabel = "TARGET",
        description = "A CSS selector, or X,Y in pixels.")
    String target = "";

    @Option(names = "--button", paramLabel = "BUTTON", description = "left, right or middle.")
    @Nullable String button;

    @Option(names = "--count", paramLabel = "N", description = "2 for a double click.")
    @Nullable Integer count;

    @Override
    public int run(Session session) {
      Matcher point = POINT.matcher(target);
      Json where =
          point.matches()
              ? Json.object().with("x", point.group(1)).with("y", point.group(2))
              : Json.object().with("selector", target);
      return show(
          session,
          order(session, name, "click", where.with("button", button).with("count", count)));
    }
  }

  @Command(name = "type", description = "Type text, which is not recorded.")
  static final class Type implements Action {
    @Mixin RunName name = new RunName();

    @Parameters(
        index = "1",
        arity = "0..1",
        paramLabel = "TEXT",
        description = "Left out, it is read unseen from standard input.")
    @Nullable String text;

    @Option(
        names = "--into",
        paramLabel = "SELECTOR",
        description = "Replace this field's text. Left out, it goes where the focus is.")
    @Nullable String selector;

    @Option(names = "--submit", description = "Press Enter afterwards.")
    boolean submit;

    @Override
    public int run(Session session) throws IOException {
      String typed =
          text != null
              ? text
              : new String(Unseen.read(session, "Text", MAX_INPUT_BYTES), UTF_8)
                  .replaceFirst("\\r?\\n\\z", "");
      return show(
          session,
          order(
              session,
              name,
              "type",
              Json.object().with("text", typed).with("selector", selector).with("submit", submit)));
    }
  }

  @Command(name = "press", description = "Press a key.")
  static final class Press implements Action {
    @Mixin RunName name = new RunName();

    @Parameters(index = "1", paramLabel = "KEY", description = "Such as Enter, Tab or Control+a.")
    String key = "";

    @Override
    public int run(Session session) {
      return show(session, order(session, name, "press", Json.object().with("key", key)));
    }
  }

  @Command(name = "scroll", description = "Scroll the page.")
  static final class Scroll implements Action {
    @Mixin RunName name = new RunName();

    @Parameters(index = "1", paramLabel = "PIXELS", description = "How far down; negative for up.")
    int down;

    @Option(names = "--right", paramLabel = "PIXELS", description = "How far to the right.")
    int right;

    @Override
    public int run(Session session) {
      return show(
          session,
          order(session, name, "scroll", Json.object().with("dy", down).with("dx", right)));
    }
  }

  @Command(name = "screenshot", description = "Keep a picture of the page as an artifact.")
  static final class Screenshot implements Action {
    @Mixin RunName name = new RunName();

    @Option(
        names = "--viewport",
        paramLabel = "WxH",
        description = "A size for this picture alone.")
    @Nullable String viewport;

    @Option(names = "--full-page", description = "Take what lies below the viewport too.")
    boolean fullPage;

    @Option(
        names = {"-o", "--output"},
        paramLabel = "FILE",
        description = "Save the PNG here too.")
    @Nullable Path file;

    @Override
    public int run(Session session) {
      Json taken =
          order(
              session,
              name,
              "screenshot",
              Json.object().with("viewport", viewport).with("full_page", fullPage));
      session.screen().row("artifact", taken.text("artifact"));
      if (file != null) {
        Download.save(
            file, session, name.evidence("artifacts?path=" + Api.encode(taken.text("artifact"))));
      }
      return show(session, taken);
    }
  }

  @Command(name = "devtools", description = "Print a URL for Playwright's connectOverCDP.")
  static final class DevTools implements Action {
    @Mixin RunName name = new RunName();

    @Option(
        names = "--ttl",
        paramLabel = "TIME",
        description = "How long the URL works; 1h by default.")
    @Nullable String ttl;

    @Override
    public int run(Session session) {
      Json preview = order(session, name, "devtools", Json.object().with("ttl", ttl));
      session.screen().line(preview.text("url"));
      session.answer(preview);
      return 0;
    }
  }

  /** A click must not be sent twice. */
  private static Json order(Session session, RunName name, String verb, Json body) {
    return session
        .api()
        .sendOnce("POST", name.path() + "/browser/" + verb, body.toString().getBytes(UTF_8));
  }

  private static int show(Session session, Json page) {
    if (page.has("dialog")) {
      session.screen().row("accepted", page.text("dialog"));
    }
    session
        .screen()
        .row(
            "page",
            page.is("loading")
                ? "still loading"
                : page.text("url") + "  " + page.number("status") + "  " + page.text("title"));
    session.answer(page);
    return 0;
  }
}
