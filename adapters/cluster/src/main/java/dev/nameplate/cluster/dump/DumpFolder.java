package dev.nameplate.cluster.dump;

import static java.util.Objects.requireNonNullElse;

import dev.nameplate.cluster.Resource;
import dev.nameplate.cluster.api.Source;
import dev.nameplate.core.cluster.IdReader;
import dev.nameplate.core.cluster.Policy;
import dev.nameplate.process.Failure;
import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Picks the files of a folder that can hold objects which a rule reads. */
final class DumpFolder {
  private static final Pattern DATA_FILE = Pattern.compile("(?i)(?!\\._).*\\.(ya?ml|json)");

  /**
   * must-gather files objects as {@code namespaces/<namespace>/<group>/<plural>}, or outside any
   * namespace.
   */
  private static final Pattern GATHERED =
      Pattern.compile(
          "(?:.*/)?(?:cluster-scoped-resources|namespaces/([^/]+))/(?:core|apps|batch|autoscaling|policy|[^/]+\\.[^/]+)/([a-z0-9]+)(?:\\.yaml|/.*)");

  /** Each Pod again, among its logs. */
  private static final Pattern POD_LOGS = Pattern.compile("(?:.*/)?namespaces/[^/]+/pods/[^/]+/.*");

  private static final Set<String> PLURALS =
      Arrays.stream(Resource.values())
          .map(Resource::plural)
          .collect(Collectors.toUnmodifiableSet());

  private DumpFolder() {}

  /** In the order of their names. */
  static List<Path> files(Path folder, String recordsNamespace) {
    List<Path> files = new ArrayList<>();
    try {
      Files.walkFileTree(
          folder,
          Set.of(FileVisitOption.FOLLOW_LINKS),
          Integer.MAX_VALUE,
          new SimpleFileVisitor<>() {
            private int seen;

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
              if (++seen > Limits.FILES) {
                throw Failure.badInput(
                    folder
                        + " holds more than the limit of 1,000,000 files; give the dump's own"
                        + " folder");
              }
              if (attributes.isRegularFile()
                  && isWanted(slashed(folder.relativize(file)), file, recordsNamespace)) {
                files.add(file);
              }
              return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException error) {
              if (error instanceof FileSystemLoopException) {
                return FileVisitResult.CONTINUE;
              }
              throw unreadable(file, error);
            }
          });
    } catch (IOException error) {
      throw unreadable(folder, error);
    }
    files.sort(Comparator.naturalOrder());
    return files;
  }

  /** Whether the path promises objects without which the findings would be wrong. */
  static boolean namesResource(Path relative) {
    return Arrays.stream(slashed(relative).toLowerCase(Locale.ROOT).split("[^a-z0-9]+", -1))
        .anyMatch(
            word ->
                !word.equals("pods")
                    && !word.equals("configmaps")
                    && (PLURALS.contains(word) || PLURALS.contains(word + "s")));
  }

  private static boolean isWanted(String path, Path file, String recordsNamespace) {
    if (!DATA_FILE.matcher(String.valueOf(file.getFileName())).matches()
        || POD_LOGS.matcher(path).matches()) {
      return false;
    }
    Matcher gathered = GATHERED.matcher(path);
    if (!gathered.matches()) {
      return true;
    }
    String namespace = requireNonNullElse(gathered.group(1), "");
    return switch (gathered.group(2)) {
      case "configmaps" -> namespace.equals(recordsNamespace);
      case "customresourcedefinitions" -> path.contains(Policy.Definition.ID.name());
      case "leases" -> !namespace.equals(Source.NODE_LEASES);
      case "pods" ->
          namespace.equals("kube-system")
              || namespace.equals("openshift-machine-api")
              || IdReader.named(namespace).isPresent();
      default -> PLURALS.contains(gathered.group(2));
    };
  }

  private static String slashed(Path path) {
    return path.toString().replace(path.getFileSystem().getSeparator(), "/");
  }

  private static Failure unreadable(Path path, IOException error) {
    return Failure.badInput(
        path + ": " + Failure.reason(error) + "; check the path and its permissions", error);
  }
}
