package dev.cordon.system.faults;

import dev.cordon.schemas.avro.RunEvent;
import java.util.List;
import java.util.Map;

/**
 * All that can be seen once the runs are over.
 *
 * @param log each run's records as the topic holds them, refused and repeated ones too
 * @param unverified for each closed run whose bundle does not verify, why
 * @param leftovers the files and processes that are still on the nodes
 */
record Observed(
    Ledger ledger,
    Map<String, List<RunEvent>> log,
    List<Witness.Call> calls,
    List<Remote.Push> pushes,
    Map<String, String> unverified,
    List<String> leftovers) {}
