package dev.nameplate.e2e.bench;

import dev.nameplate.testbed.Checkout;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** {@code make bench}. A missed target is printed, and is no failure: times are too noisy. */
public final class Bench {
  private Bench() {}

  public static void main(String... arguments) {
    Settings settings;
    List<Runnable> rows;
    Report report = new Report(Checkout.file("target/bench.md"));
    try {
      settings = Settings.from(System.getenv());
      rows = select(settings, report);
    } catch (IllegalArgumentException mistake) {
      System.err.println("make bench: " + mistake.getMessage());
      System.exit(2);
      return;
    }
    report.line(
        "Medians of %d runs on %d cores, with %s%s."
            .formatted(
                settings.runs(),
                Runtime.getRuntime().availableProcessors(),
                System.getProperty("programs"),
                Files.exists(Checkout.file("target/native-quick")) ? " (not optimised)" : ""));
    int status = 0;
    for (Runnable row : rows) {
      try {
        row.run();
      } catch (RuntimeException failure) {
        failure.printStackTrace();
        status = 1;
      }
    }
    System.exit(status);
  }

  private static List<Runnable> select(Settings settings, Report report) {
    Linking linking = new Linking(settings, report);
    Map<String, Runnable> peers = new LinkedHashMap<>();
    peers.put("identify", () -> OnTheNode.identify(settings, report));
    peers.put("audit", () -> Auditing.run(settings, report));
    peers.put("approve", () -> Approving.run(settings, report));
    peers.put("link-far", linking::far);
    peers.put("link", linking::near);

    Offline offline = new Offline(settings, report);
    Live live = new Live(settings, report);
    Map<String, Runnable> wide = new LinkedHashMap<>();
    wide.put("apply", () -> OnTheNode.apply(settings, report));
    wide.put("cloud-config", offline::cloudConfig);
    wide.put("rules", offline::rules);
    wide.put("dump", offline::dumps);
    wide.put("inventory", offline::inventory);
    int small = Math.max(2, settings.nodes() / 50);
    int large = settings.nodes();
    wide.put("fix", () -> IntStream.of(small, large).forEach(live::fix));
    wide.put(
        "machineset",
        () -> IntStream.of(small, large / 5, large).distinct().forEach(live::machineSetEdit));
    wide.put("policies", () -> IntStream.of(small, large).forEach(live::policies));
    wide.put("cluster-api", () -> IntStream.of(small, large).forEach(live::clusterApi));

    Map<String, Runnable> all = new LinkedHashMap<>(peers);
    all.putAll(wide);
    Map<String, Set<String>> groups =
        Map.of("peers", peers.keySet(), "wide", wide.keySet(), "all", all.keySet());
    List<Runnable> chosen = new ArrayList<>();
    for (String word : settings.rows()) {
      for (String name : groups.getOrDefault(word, Set.of(word))) {
        if (!all.containsKey(name)) {
          throw new IllegalArgumentException(
              "ROWS has '%s'; it takes peers, wide, all, %s"
                  .formatted(name, String.join(", ", all.keySet())));
        }
        chosen.add(() -> timed(name, all.get(name)));
      }
    }
    return chosen;
  }

  private static void timed(String name, Runnable row) {
    Instant start = Instant.now();
    row.run();
    System.err.println(
        "(" + name + " took " + Duration.between(start, Instant.now()).toSeconds() + " s)");
  }
}
