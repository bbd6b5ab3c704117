package dev.nameplate.core.audit;

import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.core.finding.Finding;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;

/** Merges the findings that have one cause, and puts the worst first. */
public final class Causes {
  private Causes() {}

  public static List<Finding> group(List<Finding> findings) {
    return findings.stream()
        .collect(
            Collectors.groupingBy(
                finding -> finding.about().withEvidence(), LinkedHashMap::new, Collectors.toList()))
        .values()
        .stream()
        .map(Causes::merge)
        .sorted(
            Comparator.comparing(Finding::severity)
                .thenComparing(finding -> finding.objects().size(), Comparator.reverseOrder())
                .thenComparing(finding -> finding.code().id())
                .thenComparing(Finding::message))
        .toList();
  }

  /** Nodes come first, since the text shows only the first few objects. */
  private static Finding merge(List<Finding> same) {
    String nodes = ObjectId.node("").toString();
    return same.get(0)
        .about(
            same.stream()
                .flatMap(finding -> finding.objects().stream())
                .distinct()
                .sorted(Comparator.comparing(object -> !object.startsWith(nodes)))
                .toList())
        .withEvidence(
            same.stream().flatMap(finding -> finding.evidence().stream()).distinct().toList());
  }
}
