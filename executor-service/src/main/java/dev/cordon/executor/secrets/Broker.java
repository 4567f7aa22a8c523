package dev.cordon.executor.secrets;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cordon.executor.proxy.Call;
import dev.cordon.executor.proxy.Refused;
import dev.cordon.executor.proxy.Reply;
import dev.cordon.executor.proxy.Stage;
import dev.cordon.platform.secret.Masker;
import dev.cordon.platform.secret.Masking;
import dev.cordon.schemas.avro.SecretUse;
import io.netty.handler.codec.http.DefaultHttpRequest;
import io.netty.handler.codec.http.DefaultHttpResponse;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.io.IOException;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.Collection;
import java.util.HexFormat;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Swaps placeholders for values in the headers to one host, and masks them in all that it answers.
 */
public final class Broker implements Stage {
  private static final SecureRandom RANDOM = new SecureRandom();
  private static final Pattern BASIC =
      Pattern.compile(
          "(?i)Basic +((?:[A-Za-z0-9+/]{4})*(?:[A-Za-z0-9+/]{2}(?:==)?|[A-Za-z0-9+/]{3}=?)?)");

  private record Ticket(String name, String placeholder) {}

  private final Map<String, String> values;
  private final Masker masker;
  private final Consumer<SecretUse> uses;
  private final Map<String, Set<Ticket>> byHost = new ConcurrentHashMap<>();

  public Broker(Map<String, String> values, Masker masker, Consumer<SecretUse> uses) {
    this.values = values;
    this.masker = masker;
    this.uses = uses;
  }

  /** A placeholder that stands for a secret at these hosts; none if the node has no such secret. */
  public Optional<String> issue(String name, Collection<String> hosts) {
    if (!values.containsKey(name)) {
      return Optional.empty();
    }
    Ticket ticket =
        new Ticket(
            name,
            "cordon-placeholder-"
                + HexFormat.of().toHexDigits(RANDOM.nextLong())
                + HexFormat.of().toHexDigits(RANDOM.nextLong()));
    hosts.forEach(
        host -> byHost.computeIfAbsent(host, unused -> ConcurrentHashMap.newKeySet()).add(ticket));
    return Optional.of(ticket.placeholder());
  }

  @Override
  public Reply handle(Call call, Next next) throws IOException {
    Set<Ticket> tickets = byHost.get(call.to().target().host());
    if (tickets == null) {
      return next.send(call);
    }
    HttpRequest head =
        new DefaultHttpRequest(
            call.head().protocolVersion(), call.head().method(), call.head().uri());
    Set<String> used = new TreeSet<>();
    for (Map.Entry<String, String> header : call.head().headers()) {
      String value = header.getValue();
      for (Ticket ticket : tickets) {
        String swapped = swap(value, ticket);
        if (!swapped.equals(value)) {
          requireSendable(call, ticket, swapped);
          used.add(ticket.name());
          value = swapped;
        }
      }
      head.headers().add(header.getKey(), value);
    }
    // Each of these would let an echo come back in a form that cannot be masked.
    head.headers()
        .remove("Range")
        .remove("If-Range")
        .remove("Upgrade")
        .set("Accept-Encoding", "identity");
    used.forEach(
        name ->
            uses.accept(
                new SecretUse(name, call.command().orElse(null), call.to().target().host())));
    return masked(next.send(call.as(call.to(), head)).decoded());
  }

  private String swap(String header, Ticket ticket) {
    String value =
        new String(Objects.requireNonNull(values.get(ticket.name())).getBytes(UTF_8), ISO_8859_1);
    Matcher basic = BASIC.matcher(header.length() > 4096 ? "" : header);
    if (basic.matches()) {
      String login = new String(Base64.getDecoder().decode(basic.group(1)), ISO_8859_1);
      if (login.contains(ticket.placeholder())) {
        return "Basic "
            + Base64.getEncoder()
                .encodeToString(login.replace(ticket.placeholder(), value).getBytes(ISO_8859_1));
      }
    }
    return header.replace(ticket.placeholder(), value);
  }

  private static void requireSendable(Call call, Ticket ticket, String header) throws Refused {
    if (!call.to().isFitForSecrets()) {
      throw new Refused(
          "secrets.broker",
          "The secret " + ticket.name() + " is sent only over TLS. Use https://.");
    }
    if (header.chars().anyMatch(c -> (c < ' ' && c != '\t') || c == 0x7f)
        || header.startsWith(" ")
        || header.startsWith("\t")) {
      throw new Refused(
          "secrets.broker",
          "The secret " + ticket.name() + " holds characters that a header cannot.");
    }
  }

  private Reply masked(Reply reply) {
    HttpResponseStatus status = reply.head().status();
    HttpResponse head =
        new DefaultHttpResponse(
            reply.head().protocolVersion(),
            new HttpResponseStatus(status.code(), masked(status.reasonPhrase())));
    for (Map.Entry<String, String> header : reply.head().headers()) {
      if (masked(header.getKey()).equals(header.getKey())) {
        head.headers().add(header.getKey(), masked(header.getValue()));
      }
    }
    Masking masking = masker.begin();
    return new Reply(head, reply.body())
        .changed((piece, last) -> last ? masking.last(piece) : masking.next(piece));
  }

  /** A head's characters are its bytes. */
  private String masked(String text) {
    return new String(masker.begin().last(text.getBytes(ISO_8859_1)), ISO_8859_1);
  }
}
