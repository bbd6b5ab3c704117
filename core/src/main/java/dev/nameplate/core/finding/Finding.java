package dev.nameplate.core.finding;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Something an operator should know. The message gives the cause and the evidence gives each
 * object's particulars, so that findings with one cause can be merged.
 */
public record Finding(
    FindingCode code,
    Severity severity,
    List<String> objects,
    String message,
    String remedy,
    List<String> evidence,
    @Nullable String consequence) {
  public Finding {
    objects = List.copyOf(objects);
    evidence = List.copyOf(evidence);
  }

  public static Finding of(FindingCode code, Severity severity, String message, String remedy) {
    return new Finding(code, severity, List.of(), message, remedy, List.of(), null);
  }

  public Finding about(String... objects) {
    return about(List.of(objects));
  }

  public Finding about(List<String> objects) {
    return new Finding(code, severity, objects, message, remedy, evidence, consequence);
  }

  public Finding withEvidence(String... evidence) {
    return withEvidence(List.of(evidence));
  }

  public Finding withEvidence(List<String> evidence) {
    return new Finding(code, severity, objects, message, remedy, evidence, consequence);
  }

  public Finding withConsequence(String consequence) {
    return new Finding(code, severity, objects, message, remedy, evidence, consequence);
  }
}
