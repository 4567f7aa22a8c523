package dev.cordon.review.outbox;

import dev.cordon.platform.duty.Ownership;
import dev.cordon.platform.log.Freshness;
import dev.cordon.platform.log.ServiceState;
import java.time.InstantSource;

/** This process among the service's replicas: what they share, and whether it is its turn. */
public record Replica(
    ServiceState state, Ownership ownership, Freshness freshness, InstantSource clock) {}
