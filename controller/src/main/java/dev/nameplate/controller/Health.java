package dev.nameplate.controller;

import dev.nameplate.controller.reconcile.Loop;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Liveness;
import org.eclipse.microprofile.health.Readiness;

/**
 * The probes. An API server that is down makes the controller unready, and never has it restarted.
 */
@Singleton
final class Health {
  @Produces
  @Singleton
  @Readiness
  HealthCheck caches(Controller controller) {
    return () ->
        HealthCheckResponse.named("caches")
            .status(controller.loop().filter(Loop::isReady).isPresent())
            .build();
  }

  @Produces
  @Singleton
  @Liveness
  HealthCheck loop(Controller controller) {
    return () ->
        HealthCheckResponse.named("loop")
            .status(controller.loop().filter(Loop::isStuck).isEmpty())
            .build();
  }
}
