package dev.cordon.platform.network;

import dev.cordon.platform.document.Mapping;
import dev.cordon.platform.document.Value;
import dev.cordon.platform.secret.SecretNames;
import dev.cordon.schemas.avro.PackageRegistry;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads an item of {@code packages.registries}, in a policy or in a node's settings. */
public final class RegistryReader {
  /** What a file may call a manager. Gradle counts as Maven. */
  public static final List<String> MANAGER_NAMES =
      Stream.concat(Objection.MANAGERS.stream(), Stream.of("gradle")).toList();

  private static final Pattern URL = Pattern.compile("https?://[\\w.:\\[\\]-]+(/[\\w./@%~+=:-]*)?");

  private RegistryReader() {}

  public static PackageRegistry read(Value value) {
    Mapping item = value.mapping("manager", "url", "scope", "secret", "auth");
    String manager = manager(item.require("manager"));
    Value url = item.require("url");
    if (!isUsable(url.text())) {
      throw url.error(
          "a registry's url is http(s)://HOST/PATH, with no login in it; name a secret for that");
    }
    Optional<Value> scope = item.get("scope");
    String form =
        manager.equals("npm")
            ? "@[a-z0-9][\\w.-]*"
            : manager.equals("cargo") ? "[A-Za-z][\\w-]*" : "";
    if (scope.isPresent() && (form.isEmpty() || !scope.get().text().matches(form))) {
      throw scope
          .get()
          .error("'scope' is an npm scope such as @acme, or the name of a cargo registry");
    }
    return new PackageRegistry(
        manager,
        url.text().endsWith("/") ? url.text() : url.text() + "/",
        scope.map(Value::text).orElse(null),
        item.get("secret").map(SecretNames::read).orElse(null),
        item.get("auth").filter(auth -> auth.oneOf("bearer", "basic").equals("basic")).isPresent());
  }

  public static String manager(Value value) {
    String name = value.oneOf(MANAGER_NAMES.toArray(String[]::new));
    return name.equals("gradle") ? "maven" : name;
  }

  /** Whether a URL names a host, holds no login, and can go into a settings file as it is. */
  public static boolean isUsable(String url) {
    try {
      return URL.matcher(url).matches() && Target.of(URI.create(url)).port() > 0;
    } catch (IllegalArgumentException e) {
      return false;
    }
  }
}
