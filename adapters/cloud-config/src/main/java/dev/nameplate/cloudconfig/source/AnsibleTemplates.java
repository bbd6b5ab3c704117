package dev.nameplate.cloudconfig.source;

import dev.nameplate.cloudconfig.source.AnsibleVariables.Definition;
import dev.nameplate.process.Failure;
import dev.nameplate.process.UserFile;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Fills in the templates that inventories use for credentials: other variables, {@code lookup} of
 * {@code env} and {@code file}, and {@code default}. Anything else needs Ansible itself.
 */
final class AnsibleTemplates {
  private static final int MOST_STEPS = 200;
  private static final int MOST_CHARACTERS = 8 * UserFile.LIMIT_BYTES;
  private static final String STRING = "(?:'[^'\\\\]*+'|\"[^\"\\\\]*+\")";
  private static final String TERM =
      "(?:lookup\\(\\s*+" + STRING + "\\s*+,\\s*+" + STRING + "\\s*+\\)|" + STRING + "|\\w++)";
  private static final Pattern EXPRESSION =
      Pattern.compile(
          "\\{\\{\\s*+(?<value>"
              + TERM
              + ")\\s*+(?:\\|\\s*+(?:default|d)\\(\\s*+(?<fallback>"
              + TERM
              + ")\\s*+(?<ifEmpty>,\\s*+[Tt]rue\\s*+)?\\)\\s*+)?(?:\\|\\s*+(?:bool|string)\\s*+)?}}");
  private static final Pattern OPENER = Pattern.compile("\\{[{%]");
  private static final Pattern QUOTED = Pattern.compile(STRING);

  private final AnsibleVariables variables;
  private final Map<String, String> environment;
  private final UnaryOperator<String> fileText;
  private final Set<String> unsetInEnvironment = new TreeSet<>();
  private int steps;
  private long characters;

  AnsibleTemplates(
      AnsibleVariables variables, Map<String, String> environment, UnaryOperator<String> fileText) {
    this.variables = variables;
    this.environment = environment;
    this.fileText = fileText;
  }

  /** Empty for a variable that is not set; bad input for one that cannot be told. */
  String value(String name) {
    steps = 0;
    return variable(name).orElse("");
  }

  /** The environment variables that were looked up in vain, and had no default. */
  Set<String> unsetInEnvironment() {
    return unsetInEnvironment;
  }

  private Optional<String> variable(String name) {
    return variables
        .get(name)
        .map(
            definition ->
                definition.literal() ? definition.text().get() : filled(name, definition));
  }

  private String filled(String name, Definition definition) {
    String subject = definition.place() + ": " + name;
    String text = counted(definition.text().get(), subject);
    StringBuilder filled = new StringBuilder();
    int done = 0;
    for (Matcher opener = OPENER.matcher(text); opener.find(done); ) {
      Matcher expression = EXPRESSION.matcher(text).region(opener.start(), text.length());
      if (!expression.lookingAt()) {
        throw Failure.badInput(subject + " holds a template that only Ansible can fill in");
      }
      if (++steps > MOST_STEPS) {
        throw tooMuch(subject);
      }
      filled
          .append(text, done, opener.start())
          .append(counted(evaluated(expression, subject), subject));
      done = expression.end();
    }
    return filled.append(text, done, text.length()).toString();
  }

  /** One allowance for all variables, since each can go through the same long text many times. */
  private String counted(String text, String subject) {
    characters += text.length();
    if (characters > MOST_CHARACTERS) {
      throw tooMuch(subject);
    }
    return text;
  }

  private static Failure tooMuch(String subject) {
    return Failure.badInput(subject + " refers to itself, or expands to too much");
  }

  private String evaluated(Matcher expression, String subject) {
    String fallback = expression.group("fallback");
    boolean ifEmpty = expression.group("ifEmpty") != null;
    return term(expression.group("value"), subject, !ifEmpty)
        .filter(value -> !(ifEmpty && value.isEmpty()))
        .or(() -> fallback == null ? Optional.empty() : term(fallback, subject, true))
        .orElseThrow(
            () ->
                Failure.badInput(
                    subject
                        + " refers to a variable that the inventory and its readable group_vars do"
                        + " not set"));
  }

  private Optional<String> term(String term, String subject, boolean needed) {
    List<String> strings =
        QUOTED
            .matcher(term)
            .results()
            .map(quoted -> quoted.group().substring(1, quoted.group().length() - 1))
            .toList();
    if (strings.isEmpty()) {
      return term.matches("[Tt]rue|[Ff]alse|[0-9]+") ? Optional.of(term) : variable(term);
    }
    if (strings.size() == 1) {
      return Optional.of(strings.get(0));
    }
    String argument = strings.get(1);
    switch (strings.get(0).replace("ansible.builtin.", "")) {
      case "env" -> {
        if (needed && !environment.containsKey(argument)) {
          unsetInEnvironment.add(argument);
        }
        return Optional.of(environment.getOrDefault(argument, ""));
      }
      case "file" -> {
        return Optional.of(counted(fileText.apply(argument), subject).stripTrailing());
      }
      default -> throw Failure.badInput(subject + " uses a lookup that only Ansible can run");
    }
  }
}
