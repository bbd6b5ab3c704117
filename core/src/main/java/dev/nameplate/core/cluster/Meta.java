package dev.nameplate.core.cluster;

import java.time.Instant;

/**
 * What every object has. The resourceVersion is kept apart, so that a heartbeat changes no fact.
 */
public record Meta(ObjectId id, String uid, Instant created, boolean deleting) {}
