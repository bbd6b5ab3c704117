package dev.nameplate.cluster.dump;

import dev.nameplate.cluster.Observed;
import dev.nameplate.core.cluster.Cluster;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.Lease;
import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.core.finding.NotChecked;
import dev.nameplate.process.Failure;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/**
 * A cluster as files show it.
 *
 * @param captured the latest time that any object gives, which copying the files cannot change
 * @param skipped the files of a folder that could not be parsed, and seem to be something else
 */
public record Dump(Cluster cluster, Instant captured, List<NotChecked> skipped) {
  public static final String STDIN = "-";

  /** A dump of many files takes minutes, in which its Leases would seem to run out. */
  private static final Duration GATHERING_TIME = Duration.ofMinutes(15);

  private static final Comparator<Observed> BY_VERSION =
      Comparator.comparing((Observed observed) -> observed.version().length())
          .thenComparing(Observed::version);

  /**
   * @param inputs files, folders, or {@link #STDIN}
   * @param present the time to judge by if the objects do not tell when they were saved
   * @throws Failure if an input cannot be read, or nothing in it is of use
   */
  public static Dump read(
      List<String> inputs, InputStream stdin, String recordsNamespace, Instant present) {
    AtomicInteger objectCount = new AtomicInteger();
    Function<String, DumpFile> fileNamed =
        name -> new DumpFile(name, recordsNamespace, present, objectCount);
    List<DumpFile> files = new ArrayList<>();
    List<NotChecked> skipped = new ArrayList<>();
    for (String input : new LinkedHashSet<>(inputs)) {
      if (input.isEmpty()) {
        throw Failure.badInput("-f was given an empty name; give a file, a folder or -");
      }
      Path path = Path.of(input);
      if (input.equals(STDIN)) {
        files.add(whole(fileNamed.apply("stdin").read(stdin)));
      } else if (!Files.isDirectory(path)) {
        files.add(whole(fileNamed.apply(input).read(path)));
      } else {
        for (DumpFile file :
            DumpFolder.files(path, recordsNamespace).parallelStream()
                .map(found -> fileNamed.apply(found.toString()).read(found))
                .toList()) {
          if (file.fault == null) {
            files.add(file);
          } else if (file.objects.isEmpty()
              && !DumpFolder.namesResource(path.relativize(Path.of(file.name())))) {
            skipped.add(new NotChecked("a file", file.fault));
          } else {
            throw Failure.badInput(file.fault);
          }
        }
      }
    }
    if (files.stream().allMatch(file -> file.objects.isEmpty())) {
      throw Failure.badInput(
          skipped.isEmpty() ? nothingIn(inputs, files) : skipped.get(0).reason());
    }
    return new Dump(merge(files), captured(files, present), skipped);
  }

  /** By creation times alone, the newest Nodes would be joining for ever, and never be judged. */
  private static Instant captured(List<DumpFile> files, Instant present) {
    return files.stream().noneMatch(file -> file.showsAMoment)
        ? present
        : files.stream()
            .map(file -> file.latest)
            .filter(time -> time.isAfter(Instant.MIN))
            .max(Comparator.naturalOrder())
            .orElse(present);
  }

  private static DumpFile whole(DumpFile file) {
    if (file.fault != null) {
      throw Failure.badInput(file.fault);
    }
    if (file.documents == 0) {
      throw Failure.badInput(
          file.name()
              + " is empty; the command that made it has probably failed, so save the dump again");
    }
    return file;
  }

  private static String nothingIn(List<String> inputs, List<DumpFile> files) {
    return String.join(", ", inputs).replaceFirst("^-$", "stdin")
        + (files.isEmpty() ? " holds no .yaml, .yml or .json file" : " holds no Node or Machine")
        + "; check the context, and save a dump with 'kubectl get nodes -o yaml'";
  }

  /** Of two copies of an object the later counts, in whichever order the files come. */
  private static Cluster merge(List<DumpFile> files) {
    Map<ObjectId, Observed> newest = new HashMap<>();
    Set<Kind> present = EnumSet.noneOf(Kind.class);
    Set<Kind> paged = EnumSet.noneOf(Kind.class);
    for (DumpFile file : files) {
      present.addAll(file.kinds);
      paged.addAll(file.paged);
      file.objects.forEach(
          observed ->
              newest.merge(
                  observed.object().id(),
                  observed,
                  (old, next) -> BY_VERSION.compare(old, next) > 0 ? old : next));
    }
    Cluster cluster = new Cluster();
    for (Observed observed : newest.values()) {
      cluster.put(
          files.size() > 1 && observed.object() instanceof Lease lease
              ? new Lease(lease.meta(), lease.holder(), lease.expires().plus(GATHERING_TIME))
              : observed.object(),
          observed.version());
    }
    Omissions.cover(cluster, present, paged);
    return cluster;
  }
}
