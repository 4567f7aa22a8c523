package dev.cordon.executor.limits;

import dev.cordon.executor.channel.Threads;
import dev.cordon.executor.guest.Guest;
import dev.cordon.executor.guest.Referee;
import dev.cordon.executor.layout.Layout;
import dev.cordon.executor.layout.StateFolder;
import dev.cordon.executor.sandbox.Limits;
import dev.cordon.executor.sandbox.Outcome;
import dev.cordon.executor.sandbox.Protection;
import java.io.IOException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Names the limit behind a command's end, and watches the disk while any command has a process. */
public final class Warden implements Referee {
  private static final Duration DISK_INTERVAL = Duration.ofMillis(100);
  private static final int ENDED_BY_SIGXFSZ = 128 + 25;

  private final Limits limits;
  private final Confinement confinement;
  private final Optional<DiskMeter> disk;
  private final AtomicBoolean patrolling = new AtomicBoolean();
  private volatile @Nullable Guest guest;

  /** Set from a breach, which ends every command, until the next command starts. */
  private volatile boolean afterBreach;

  private boolean dismissed;

  /** One way of asking the meter whether the folders grew past the limit. */
  private interface Reading {
    boolean of(DiskMeter meter) throws IOException;
  }

  public Warden(Limits limits, Confinement confinement, Layout layout) throws IOException {
    this.limits = limits;
    this.confinement = confinement;
    StateFolder state = layout.state();
    disk =
        limits.disk() == 0
            ? Optional.empty()
            : Optional.of(
                new DiskMeter(
                    limits.disk(),
                    () ->
                        layout
                            .guest()
                            .measure(
                                layout.workspace(),
                                state.home(),
                                state.tmp(),
                                state.sharedMemory()),
                    () ->
                        layout.workspace().toFile().getFreeSpace()
                            + state.root().toFile().getFreeSpace(),
                    System::nanoTime));
  }

  /** Gives it the guest whose commands it ends when the disk limit is passed. */
  public void guard(Guest guarded) {
    guest = guarded;
  }

  /** Waits for a walk that is under way, and starts no other, so none outlives the sandbox. */
  public synchronized void dismiss() {
    dismissed = true;
  }

  @Override
  public Outcome.OverLimit over(Protection limit) {
    return new Outcome.OverLimit(
        limit,
        switch (limit) {
          case MEMORY -> "the sandbox reached its memory limit of " + size(limits.memory());
          case PROCESSES -> "the sandbox reached its limit of " + limits.processes() + " processes";
          case DISK -> "the sandbox reached its disk limit of " + size(limits.disk());
          default ->
              "the command used up its "
                  + limits.cpuTime().toMillis() / 1000.0
                  + " seconds of processor time";
        });
  }

  /**
   * A cgroup counts for the whole sandbox, so a command that fails meanwhile is given its reason.
   */
  @Override
  public IntFunction<Outcome> observe() {
    long kills = confinement.breaches(Controller.MEMORY);
    long refusals = confinement.breaches(Controller.PIDS);
    if (afterBreach) {
      settle();
    }
    patrolSoon();
    return code -> {
      if (disk.isPresent() && code == ENDED_BY_SIGXFSZ) {
        diskBreached(DiskMeter::walk);
        return over(Protection.DISK);
      }
      if (disk.isPresent() && diskBreached(meter -> meter.grewPastLimit(true))) {
        return over(Protection.DISK);
      }
      if (code != 0 && confinement.breaches(Controller.MEMORY) > kills) {
        return over(Protection.MEMORY);
      }
      if (code != 0 && confinement.breaches(Controller.PIDS) > refusals) {
        return over(Protection.PROCESSES);
      }
      return new Outcome.Exited(code);
    };
  }

  @SuppressWarnings("FutureReturnValueIgnored") // A patrol stops by itself once no command is left.
  private void patrolSoon() {
    if (disk.isPresent() && patrolling.compareAndSet(false, true)) {
      Threads.after(DISK_INTERVAL, this::patrol);
    }
  }

  private void patrol() {
    diskBreached(meter -> meter.grewPastLimit(false));
    patrolling.set(false);
    if (Objects.requireNonNull(guest).isBusy()) {
      patrolSoon();
    }
  }

  /** Counts what the ended commands wrote as they died, so that the next is not blamed for it. */
  private synchronized void settle() {
    afterBreach = false;
    try {
      disk.orElseThrow().walk();
    } catch (IOException expected) {
      // The earlier count stands, which is the stricter one.
    }
  }

  /** It cannot tell who wrote, so it ends every command. */
  private synchronized boolean diskBreached(Reading reading) {
    if (dismissed) {
      return false;
    }
    Guest guarded = Objects.requireNonNull(guest);
    try {
      boolean breached = reading.of(disk.orElseThrow());
      if (breached) {
        afterBreach = true;
        guarded.endAll(over(Protection.DISK));
      }
      return breached;
    } catch (IOException e) {
      guarded.endAll(
          new Outcome.Killed(
              "the sandbox's use of the disk could not be measured: " + e.getMessage()));
      return false;
    }
  }

  private static String size(long bytes) {
    return bytes % (1 << 30) == 0
        ? (bytes >> 30) + " GB"
        : bytes % (1 << 20) == 0 ? (bytes >> 20) + " MB" : bytes + " bytes";
  }
}
