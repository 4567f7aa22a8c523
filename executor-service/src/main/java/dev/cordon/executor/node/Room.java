package dev.cordon.executor.node;

import java.util.HashSet;
import java.util.Set;

/**
 * The node's capacity. The gateway places runs by it, but a run can also come back for a sandbox
 * with no new assignment, so the node has the last word.
 */
public final class Room {
  private final int capacity;
  private final Set<Object> holders = new HashSet<>();

  public Room(int capacity) {
    this.capacity = capacity;
  }

  public int capacity() {
    return capacity;
  }

  synchronized boolean hasSpace() {
    return holders.size() < capacity;
  }

  /** Takes the space for one sandbox, if there is any. */
  public synchronized boolean take(Object holder) {
    return hasSpace() && holders.add(holder);
  }

  /** Gives back what a holder has, which may be nothing. */
  public synchronized void leave(Object holder) {
    holders.remove(holder);
  }
}
