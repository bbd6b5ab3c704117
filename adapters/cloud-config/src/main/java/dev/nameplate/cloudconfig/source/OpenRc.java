package dev.nameplate.cloudconfig.source;

import dev.nameplate.cloudconfig.Draft;
import dev.nameplate.cloudconfig.source.ShellText.Doubt;
import dev.nameplate.process.Failure;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** An openrc file, which is read and never run. */
public final class OpenRc {
  private static final String PASSWORD = "OS_PASSWORD";
  private static final Set<String> SECRETS = Set.of(PASSWORD, "OS_APPLICATION_CREDENTIAL_SECRET");

  private OpenRc() {}

  /**
   * @param ask gets a secret from the user by its variable's name, if there is a way to
   */
  public static Draft draft(
      String file,
      String script,
      Map<String, String> environment,
      Function<String, Optional<String>> ask) {
    ShellVariables shell = new ShellVariables(file, script, environment);
    Map<String, String> values = new HashMap<>();
    Map<String, String> doubts = new HashMap<>();

    new TreeMap<>(shell.assigned())
        .forEach(
            (name, assigned) -> {
              ShellText value = assigned.value();
              String subject = file + ":" + assigned.line() + ": " + name + " " + value.cause();
              boolean onlyAGap =
                  value.doubt() == Doubt.GAP && value.text().isEmpty() && !SECRETS.contains(name);
              if (value.doubt() == Doubt.NONE || onlyAGap) {
                values.put(name, value.text());
              } else if (value.doubt() == Doubt.PROMPT
                  || (value.doubt() == Doubt.COMMAND && SECRETS.contains(name))) {
                Optional.ofNullable(environment.get(name))
                    .filter(given -> !given.isEmpty())
                    .or(() -> SECRETS.contains(name) ? ask.apply(name) : Optional.empty())
                    .ifPresentOrElse(
                        given -> values.put(name, given),
                        () ->
                            doubts.put(
                                name,
                                subject
                                    + "; set "
                                    + name
                                    + " in the environment"
                                    + (SECRETS.contains(name)
                                        ? ", or run on a terminal with --out"
                                        : "")));
              } else {
                doubts.put(name, subject);
              }
            });
    if (Stream.of("OS_AUTH_URL", "OS_USERNAME", PASSWORD)
        .noneMatch(shell.assigned()::containsKey)) {
      throw Failure.badInput(
          file
              + (shell.assigned().containsKey("OS_CLOUD")
                  ? " only chooses an entry of clouds.yaml; use --from-clouds"
                  : " does not set OS_AUTH_URL; check that it is an openrc, with LF or CRLF line"
                      + " ends"));
    }
    if (SECRETS.stream().noneMatch(shell.assigned()::containsKey)
        && !values.containsKey("OS_TOKEN")) {
      values.put(PASSWORD, environment.getOrDefault(PASSWORD, ""));
    }
    Draft draft = ClientSettings.fromVariables(values, doubts);
    shell
        .includes()
        .forEach(
            line ->
                draft.note(file + ":" + line + ": the file that this line sources was not read"));
    return draft;
  }
}
