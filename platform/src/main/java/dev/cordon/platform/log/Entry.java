package dev.cordon.platform.log;

import dev.cordon.schemas.avro.RunEvent;
import dev.cordon.schemas.avro.RunState;

/**
 * An accepted event.
 *
 * @param seq its place among the run's accepted events, from 1
 * @param was the run's state just before it, which for the first is unknown
 * @param state the run's state just after it
 * @param value the record's value, exactly as it was on the topic
 */
@SuppressWarnings("ArrayRecordComponent") // Entries are never compared.
public record Entry(int seq, RunEvent event, RunState was, RunState state, byte[] value) {}
