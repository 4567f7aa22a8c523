package dev.cordon.executor.proxy;

import dev.cordon.platform.network.Objection;
import dev.cordon.platform.network.Scopes;
import dev.cordon.schemas.avro.NetworkAccess;
import dev.cordon.schemas.avro.PackageFile;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** Keeps a run's rulings, and asks about whatever they do not cover. It decides nothing itself. */
public final class Gatekeeper {
  /** Puts a question, and waits for its end. */
  @FunctionalInterface
  public interface Decider {
    Ruling decide(NetworkAccess access, Optional<String> command) throws IOException;
  }

  /** Keeps a command's time-out from running while it waits, for its own question or another's. */
  @FunctionalInterface
  public interface Clocks {
    /** Returns what sets it going again. */
    Runnable pause(Optional<String> command);
  }

  private final Decider decider;
  private final Clocks clocks;
  private final Map<NetworkAccess, Ruling> rulings = new ConcurrentHashMap<>();
  private final Map<NetworkAccess, List<Ruling>> grants = new ConcurrentHashMap<>();
  private final Map<String, String> waivers = new ConcurrentHashMap<>();

  /** One question at a time for a host, since its answer often covers those that wait. */
  private final Map<NetworkAccess, Object> turns = new ConcurrentHashMap<>();

  public Gatekeeper(Decider decider, Clocks clocks) {
    this.decider = decider;
    this.clocks = clocks;
  }

  /** Takes a ruling, also one from before this sandbox. */
  public void keep(NetworkAccess access, Ruling ruling) {
    if (!ruling.lasting()) {
      return;
    }
    rulings.put(timeless(access), ruling);
    if (ruling.grant().isEmpty()) {
      return;
    }
    access
        .getDownload()
        .ifPresentOrElse(
            file ->
                Objection.to(file, ruling.granted().getPackages())
                    .forEach(
                        objection ->
                            ruling
                                .approver()
                                .ifPresent(person -> waivers.put(objection.waiver(), person))),
            () ->
                grants
                    .computeIfAbsent(placeOf(access), unused -> new CopyOnWriteArrayList<>())
                    .add(ruling));
  }

  /** The ruling that lets a connection or a request through. */
  Ruling admit(NetworkAccess access, Optional<String> command) throws IOException {
    Optional<Ruling> known = find(access);
    if (known.isEmpty()) {
      Runnable resume = clocks.pause(command);
      try {
        synchronized (turnOf(placeOf(access))) {
          known = find(access);
          return (known.isPresent() ? known.get() : ask(access, command)).orRefuse();
        }
      } finally {
        resume.run();
      }
    }
    return known.get().orRefuse();
  }

  /** Lets a package through, and says who approved it. */
  public List<String> admit(Call call, PackageFile file) throws IOException {
    List<Objection> objections = Objection.to(file, call.ruling().granted().getPackages());
    if (!areWaived(objections)) {
      NetworkAccess access = NetworkAccess.newBuilder(call.access()).setDownload(file).build();
      Runnable resume = clocks.pause(call.command());
      try {
        synchronized (waivers) {
          if (!areWaived(objections)) {
            Ruling known = rulings.get(timeless(access));
            (known != null ? known : ask(access, call.command())).orRefuse();
          }
        }
      } finally {
        resume.run();
      }
    }
    return objections.stream()
        .flatMap(objection -> Stream.ofNullable(waivers.get(objection.waiver())))
        .distinct()
        .toList();
  }

  private boolean areWaived(List<Objection> objections) {
    return objections.stream()
        .allMatch(objection -> !objection.denies() && waivers.containsKey(objection.waiver()));
  }

  private Optional<Ruling> find(NetworkAccess access) {
    return Optional.ofNullable(rulings.get(access))
        .or(
            () ->
                access
                    .getMethod()
                    .flatMap(
                        method ->
                            grants.getOrDefault(placeOf(access), List.of()).stream()
                                .filter(
                                    ruling ->
                                        Scopes.covers(
                                            ruling.granted(),
                                            method,
                                            access.getPath().orElseThrow()))
                                .findFirst()));
  }

  private Ruling ask(NetworkAccess access, Optional<String> command) throws IOException {
    try {
      Ruling ruling = decider.decide(access, command);
      keep(access, ruling);
      return ruling;
    } finally {
      if (!grants.containsKey(placeOf(access))) {
        turns.remove(placeOf(access));
      }
    }
  }

  private Object turnOf(NetworkAccess place) {
    return turns.computeIfAbsent(place, unused -> new Object());
  }

  private static NetworkAccess placeOf(NetworkAccess access) {
    return new NetworkAccess(
        access.getHost(),
        access.getPort(),
        access.getTcp(),
        access.getRegistries(),
        null,
        null,
        null);
  }

  /** A package's age differs each time, and does not make it another question. */
  private static NetworkAccess timeless(NetworkAccess access) {
    return access
        .getDownload()
        .map(
            file ->
                NetworkAccess.newBuilder(access)
                    .setDownload(PackageFile.newBuilder(file).setAgeMs(null).build())
                    .build())
        .orElse(access);
  }
}
