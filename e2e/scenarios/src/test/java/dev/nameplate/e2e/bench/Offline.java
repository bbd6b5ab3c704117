package dev.nameplate.e2e.bench;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nameplate.cluster.Observed;
import dev.nameplate.cluster.Resource;
import dev.nameplate.cluster.read.ObjectReader;
import dev.nameplate.core.cluster.Cluster;
import dev.nameplate.core.cluster.Coverage;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.plan.Plan;
import dev.nameplate.core.plan.PlanOptions;
import dev.nameplate.core.plan.Planner;
import dev.nameplate.testbed.Scratch;
import dev.nameplate.testbed.openstack.CloudConfs;
import dev.nameplate.testbed.openstack.FakeOpenStack;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The features that need no API server, at several sizes. */
final class Offline {
  private final Settings settings;
  private final Report report;
  private final int small;
  private final int large;
  private final int huge;

  Offline(Settings settings, Report report) {
    this.settings = settings;
    this.report = report;
    this.small = settings.nodes() / 10;
    this.large = settings.nodes();
    this.huge = settings.nodes() * 10;
  }

  void dumps() {
    for (int size : List.of(small, large, huge)) {
      Dump dump = new Dump(size);
      Path folder = Scratch.folder("dump");
      Path json = dump.json(folder);
      String node = dump.faultyNode();
      time("audit -f, JSON", size, Timed.cli(node, "audit", "-f", json));
      if (size != huge) {
        time("audit -f, YAML", size, Timed.cli(node, "audit", "-f", dump.yaml(folder)));
        time(
            "audit -f, must-gather", size, Timed.cli(node, "audit", "-f", dump.mustGather(folder)));
        time("audit -f -o html", size, Timed.cli(node, "audit", "-f", json, "-o", "html"));
        time("explain -f", size, Timed.cli(Workload.ROLE, "explain", node, "-f", json));
        time("fix -f", size, Timed.cli(node, "fix", "-f", json));
      }
      Scratch.delete(folder);
    }
  }

  /** Indexing and planning alone, in this JVM. */
  void rules() {
    for (int size : List.of(small, large, huge)) {
      List<Observed> objects = new Dump(size).objects().map(Offline::observe).toList();
      Trials trials = Trials.ofOurs(() -> plan(objects)).repeat(settings.shortRuns());
      report.time("The rules, on a JVM", size, trials);
    }
  }

  /** The Nova is a fake, in this JVM. It lacks one server, which the audit must notice. */
  void inventory() {
    for (int size : List.of(small, large)) {
      try (FakeOpenStack cloud = new FakeOpenStack()) {
        for (int i = 1; i < size; i++) {
          cloud.add(Workload.instanceId(i), Workload.name(i), Workload.address(i));
        }
        Path dump = new Dump(size).json(Scratch.folder("dump"));
        time(
            "audit -f --cloud-config",
            size,
            Timed.cli(
                "instance-missing", "audit", "-f", dump, "--cloud-config", cloud.cloudConf()));
      }
    }
  }

  /** The size is the number of regions in the file, or of clouds in a clouds.yaml. */
  void cloudConfig() {
    Map<String, String> login =
        Map.of(
            "auth-url", "https://keystone.example.com/v3",
            "application-credential-id", "0123456789abcdef0123456789abcdef",
            "application-credential-secret", "secret");
    for (int size : List.of(1, small)) {
      StringBuilder clouds = new StringBuilder("clouds:\n");
      String[] sections = new String[size];
      for (int i = 0; i < size; i++) {
        sections[i] =
            CloudConfs.section(
                "LoadBalancerClass \"class-" + i + "\"",
                Map.of("subnet-id", Workload.uuid("subnet", i)));
        clouds.append(
            """
              cloud-%d:
                auth_type: v3applicationcredential
                auth: {auth_url: "https://keystone.example.com/v3", application_credential_id: id-%<d, application_credential_secret: secret}
            """
                .formatted(i));
      }
      Path conf = CloudConfs.write(login, sections);
      Path yaml = Scratch.write(Scratch.folder("clouds").resolve("clouds.yaml"), clouds.toString());
      int last = size - 1;
      time(
          "cloud-config check",
          size,
          Timed.cli("findings", "cloud-config", "check", conf, "-o", "json"));
      time("cloud-config show", size, Timed.cli("class-" + last, "cloud-config", "show", conf));
      time(
          "cloud-config render",
          size,
          Timed.cli(
              "id-" + last,
              "cloud-config",
              "render",
              "--from-clouds",
              yaml,
              "--cloud",
              "cloud-" + last));
    }
  }

  private void time(String work, int size, Trials.Run run) {
    report.time(work, size, Trials.ofOurs(run).repeat(settings.runs()));
  }

  private static Observed observe(JsonNode object) {
    Resource resource =
        Resource.of(object.get("apiVersion").asText(), object.get("kind").asText()).orElseThrow();
    return ObjectReader.read(object, resource.kind()).orElseThrow();
  }

  private static Map<Measure, Double> plan(List<Observed> objects) {
    long start = System.nanoTime();
    Cluster cluster = new Cluster();
    objects.forEach(observed -> cluster.put(observed.object(), observed.version()));
    Stream.of(Kind.NODE, Kind.MACHINE, Kind.MACHINE_SET)
        .forEach(kind -> cluster.cover(kind, Coverage.READ));
    List<Plan> plans = new Planner(cluster, Instant.now(), PlanOptions.PREVIEW).planAll();
    double seconds = Measure.seconds(start, System.nanoTime());
    if (plans.stream()
        .noneMatch(plan -> plan.subject().kind() == Kind.NODE && !plan.changes().isEmpty())) {
      throw new IllegalStateException("the rules missed the unlinked Nodes");
    }
    return Map.of(Measure.TIME, seconds);
  }
}
