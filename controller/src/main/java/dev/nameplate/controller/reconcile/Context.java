package dev.nameplate.controller.reconcile;

import dev.nameplate.cluster.api.ApiServer;
import dev.nameplate.controller.report.Events;
import dev.nameplate.controller.report.Metrics;
import dev.nameplate.core.cluster.Cluster;
import dev.nameplate.core.plan.DisruptionBudget;
import dev.nameplate.core.plan.PlanOptions;
import java.util.function.BooleanSupplier;

/**
 * What outlasts a term as leader.
 *
 * @param loop runs a task on the one thread that may touch the cluster
 * @param observing write nothing but Events
 * @param mayWrite asked before every write, from any thread
 */
public record Context(
    Cluster cluster,
    ApiServer server,
    Mailbox loop,
    PlanOptions options,
    boolean observing,
    BooleanSupplier mayWrite,
    DisruptionBudget budget,
    Metrics metrics,
    Events events) {}
