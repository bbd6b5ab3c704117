package dev.nameplate.core.identity;

import dev.nameplate.core.node.NodeName;
import org.jspecify.annotations.Nullable;

/**
 * Kubelet's client credentials.
 *
 * @param name the node that they are for, unless they cannot be read
 */
public record Enrolment(@Nullable NodeName name, String file) {}
