package dev.nameplate.cluster.build;

import io.fabric8.kubernetes.api.model.Config;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.KubernetesResource;
import io.fabric8.kubernetes.api.model.Status;
import io.fabric8.kubernetes.api.model.coordination.v1.Lease;
import io.fabric8.kubernetes.api.model.coordination.v1.LeaseList;
import io.quarkus.deployment.annotations.BuildProducer;
import io.quarkus.deployment.annotations.BuildStep;
import io.quarkus.deployment.builditem.RemovedResourceBuildItem;
import io.quarkus.deployment.builditem.nativeimage.ReflectiveClassConditionBuildItem;
import io.quarkus.deployment.builditem.nativeimage.ServiceProviderBuildItem;
import io.quarkus.deployment.pkg.NativeConfig;
import io.quarkus.deployment.pkg.builditem.CurateOutcomeBuildItem;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A step of Quarkus' native build. Its Kubernetes extension registers every model for reflection,
 * which is a quarter of a binary, and we use only a few. So its client bean does not work in a
 * binary.
 */
public final class UnusedModels {
  private static final Set<String> USED =
      Stream.of(
              Config.class,
              Status.class,
              Lease.class,
              LeaseList.class,
              GenericKubernetesResource.class)
          .map(Class::getName)
          .collect(Collectors.toUnmodifiableSet());

  /** Their methods lead to every model. */
  private static final List<String> TYPED_CLIENTS =
      List.of(
          "io.fabric8.kubernetes.client.DefaultKubernetesClient",
          "io.fabric8.kubernetes.client.impl.KubernetesClientImpl");

  @BuildStep
  void leaveOut(
      NativeConfig nativeBuild,
      CurateOutcomeBuildItem program,
      BuildProducer<ReflectiveClassConditionBuildItem> conditions,
      BuildProducer<RemovedResourceBuildItem> removals) {
    if (!nativeBuild.enabled()) {
      return;
    }
    ServiceProviderBuildItem kinds =
        ServiceProviderBuildItem.allProvidersFromClassPath(KubernetesResource.class.getName());
    Stream<String> unused =
        kinds.providers().stream()
            .filter(kind -> !USED.contains(kind))
            .flatMap(kind -> Stream.of(kind, kind + "Builder"));
    // A registration cannot be withdrawn, but it can wait for a class that no program reaches.
    Stream.concat(unused, TYPED_CLIENTS.stream())
        .map(name -> new ReflectiveClassConditionBuildItem(name, UnusedModels.class.getName()))
        .forEach(conditions::produce);
    // fabric8 would load every listed kind as it reads a kubeconfig.
    program.getApplicationModel().getRuntimeDependencies().stream()
        .filter(jar -> jar.getArtifactId().startsWith("kubernetes-model-"))
        .map(
            jar ->
                new RemovedResourceBuildItem(jar.getKey(), Set.of(kinds.serviceDescriptorFile())))
        .forEach(removals::produce);
  }
}
