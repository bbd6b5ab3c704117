package dev.nameplate.testbed;

import static org.awaitility.Awaitility.await;

import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinition;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinitionBuilder;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinitionVersion;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinitionVersionBuilder;
import io.fabric8.kubernetes.api.model.apiextensions.v1.JSONSchemaPropsBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Other projects' APIs. A CRD comes from the folder that {@code UPSTREAM_CRDS} names where that has
 * it, and is otherwise a schemaless one with a status subresource.
 */
public enum MachineApis {
  OPENSHIFT("machine.openshift.io", "v1beta1", "Machine", "MachineSet"),
  MACHINE_CONFIG("machineconfiguration.openshift.io", "v1", "MachineConfigPool"),
  METAL3("metal3.io", "v1alpha1", "BareMetalHost", "HardwareData"),
  CLUSTER_API(
      "cluster.x-k8s.io", "v1beta2", "Cluster", "Machine", "MachineSet", "MachineDeployment"),
  /** An older Cluster API; install it in place of {@link #CLUSTER_API}. */
  CLUSTER_API_V1BETA1(
      "cluster.x-k8s.io", "v1beta1", "Cluster", "Machine", "MachineSet", "MachineDeployment"),
  CLUSTER_API_METAL3(
      "infrastructure.cluster.x-k8s.io", "v1beta2", "Metal3Machine", "Metal3Cluster"),
  CLUSTER_API_METAL3_V1BETA1(
      "infrastructure.cluster.x-k8s.io", "v1beta1", "Metal3Machine", "Metal3Cluster");

  private static final Duration LIMIT = Duration.ofMinutes(2);
  private static final Map<String, String> UPSTREAM_BY_NAME = upstreamFiles();

  private final String group;
  private final String version;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> kinds;

  MachineApis(String group, String version, String... kinds) {
    this.group = group;
    this.version = version;
    this.kinds = List.of(kinds);
  }

  /** Returns once every kind is served. Kinds that are already there stay as they are. */
  public static void install(TestCluster cluster, MachineApis... apis) {
    KubernetesClient client = cluster.client();
    for (MachineApis api : apis) {
      for (String kind : api.kinds) {
        if (client.raw(api.definitionPath(kind)) == null) {
          client.resource(api.definition(client, kind)).create();
        }
      }
    }
    for (MachineApis api : apis) {
      api.waitUntilServed(client, true);
    }
  }

  /** Removes the kinds and all their objects. */
  public static void remove(TestCluster cluster, MachineApis... apis) {
    KubernetesClient client = cluster.client();
    for (MachineApis api : apis) {
      for (String kind : api.kinds) {
        client
            .apiextensions()
            .v1()
            .customResourceDefinitions()
            .withName(api.crdName(kind))
            .delete();
      }
    }
    for (MachineApis api : apis) {
      api.waitUntilServed(client, false);
    }
  }

  public String apiVersion() {
    return group + "/" + version;
  }

  private void waitUntilServed(KubernetesClient client, boolean served) {
    for (String kind : kinds) {
      await(crdName(kind))
          .pollDelay(Duration.ZERO)
          .atMost(LIMIT)
          .ignoreExceptions()
          .until(
              () -> {
                String discovery = client.raw("/apis/" + apiVersion());
                boolean listed = discovery != null && discovery.contains('"' + plural(kind) + '"');
                return served
                    ? listed && client.raw("/apis/" + apiVersion() + "/" + plural(kind)) != null
                    : !listed && client.raw(definitionPath(kind)) == null;
              });
    }
  }

  /** One version alone, since converting between them takes the owner's webhook. */
  private CustomResourceDefinition definition(KubernetesClient client, String kind) {
    String upstream = UPSTREAM_BY_NAME.get(crdName(kind));
    if (upstream == null) {
      return schemaless(kind);
    }
    CustomResourceDefinition definition =
        client.getKubernetesSerialization().unmarshal(upstream, CustomResourceDefinition.class);
    definition.getSpec().setConversion(null);
    definition.getSpec().getVersions().removeIf(other -> !other.getName().equals(version));
    definition.getSpec().getVersions().get(0).setStorage(true);
    return definition;
  }

  private CustomResourceDefinition schemaless(String kind) {
    CustomResourceDefinitionVersion served =
        new CustomResourceDefinitionVersionBuilder()
            .withName(version)
            .withServed(true)
            .withStorage(true)
            .withNewSchema()
            .withOpenAPIV3Schema(
                new JSONSchemaPropsBuilder()
                    .withType("object")
                    .withXKubernetesPreserveUnknownFields(true)
                    .build())
            .endSchema()
            .withNewSubresources()
            .withNewStatus()
            .endStatus()
            .endSubresources()
            .build();
    return new CustomResourceDefinitionBuilder()
        .withNewMetadata()
        .withName(crdName(kind))
        .endMetadata()
        .withNewSpec()
        .withGroup(group)
        .withScope(this == MACHINE_CONFIG ? "Cluster" : "Namespaced")
        .withNewNames()
        .withKind(kind)
        .withPlural(plural(kind))
        .endNames()
        .withVersions(served)
        .endSpec()
        .build();
  }

  private String definitionPath(String kind) {
    return "/apis/apiextensions.k8s.io/v1/customresourcedefinitions/" + crdName(kind);
  }

  private String crdName(String kind) {
    return plural(kind) + "." + group;
  }

  private static String plural(String kind) {
    return kind.toLowerCase(Locale.ROOT) + (kind.equals("HardwareData") ? "" : "s");
  }

  private static Map<String, String> upstreamFiles() {
    String folder = System.getenv("UPSTREAM_CRDS");
    if (folder == null || folder.isEmpty()) {
      return Map.of();
    }
    Pattern name = Pattern.compile("(?m)^  name: (\\S+)$");
    Map<String, String> byName = new HashMap<>();
    try (Stream<Path> files = Files.list(Checkout.file(folder))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        String text = Scratch.read(file);
        Matcher found = name.matcher(text);
        if (found.find()) {
          byName.put(found.group(1), text);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException("UPSTREAM_CRDS must name a folder of CRDs", e);
    }
    return byName;
  }
}
