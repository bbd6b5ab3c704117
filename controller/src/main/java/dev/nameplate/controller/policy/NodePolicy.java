package dev.nameplate.controller.policy;

import com.fasterxml.jackson.annotation.JsonClassDescription;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.crd.generator.annotation.AdditionalPrinterColumn;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Plural;
import io.fabric8.kubernetes.model.annotation.Version;
import java.util.List;
import java.util.Map;

/** The schema that {@code chart/crds} is generated from. */
@Group("nameplate.dev")
@Version("v1alpha1")
@Plural("nodepolicies")
@JsonClassDescription("Gives labels, annotations and taints to the Nodes that it matches.")
@ValidationRule(value = "has(self.spec)", message = "spec is required")
@AdditionalPrinterColumn(
    name = "Matched",
    jsonPath = ".status.matched",
    type = AdditionalPrinterColumn.Type.INTEGER)
@AdditionalPrinterColumn(name = "Conflict", jsonPath = ".status.conflicts[0]")
@AdditionalPrinterColumn(
    name = "Age",
    jsonPath = ".metadata.creationTimestamp",
    type = AdditionalPrinterColumn.Type.DATE)
public final class NodePolicy extends CustomResource<NodePolicy.Spec, NodePolicy.Status> {
  private static final String VALUE = "[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?";
  private static final String KEY = "^([a-z0-9]([-a-z0-9.]{0,251}[a-z0-9])?/)?" + VALUE + "$";

  @ValidationRule(
      value = "!has(self.labels) || self.labels.all(key, key.matches('" + KEY + "'))",
      message =
          "a label's key is an optional domain and '/', then at most 63 letters, digits,"
              + " '-', '_' or '.'")
  public record Spec(
      @Required @JsonPropertyDescription("Every given part must match.") Match match,
      @JsonPropertyDescription(
              "Lets labels that a kubelet can write grant roles and other protected labels.")
          boolean trustNodeLabels,
      @Size(max = 256) Map<String, String> labels,
      @Size(max = 256) Map<String, String> annotations,
      @Size(max = 64) List<Taint> taints) {}

  @ValidationRule(
      value =
          "has(self.names) && size(self.names) > 0 || has(self.machineSelector) ||"
              + " has(self.nodeSelector) || has(self.instanceMetadata) &&"
              + " size(self.instanceMetadata) > 0",
      message = "match is empty; to match every Node, write names: ['*']")
  public record Match(
      @JsonPropertyDescription(
              "Node names, in which * is any text and ? any character. One must match.")
          List<String> names,
      @JsonPropertyDescription("Labels of the Node's Machine, in either Machine API.")
          Selector machineSelector,
      @JsonPropertyDescription("Nova metadata or EC2 tags of the Node's instance.")
          Map<String, String> instanceMetadata,
      @JsonPropertyDescription("Labels of the Node, most of which its kubelet can write.")
          Selector nodeSelector) {}

  public record Selector(Map<String, String> matchLabels, List<Requirement> matchExpressions) {}

  public record Requirement(
      @Required String key,
      @Required @Pattern("^(In|NotIn|Exists|DoesNotExist)$") String operator,
      List<String> values) {}

  public record Taint(
      @Required @Pattern(KEY) String key,
      @Pattern("^(" + VALUE + ")?$") String value,
      @Required @Pattern("^(NoSchedule|PreferNoSchedule|NoExecute)$") String effect) {}

  public record Status(
      long observedGeneration,
      @JsonPropertyDescription("How many Nodes the policy matches.") int matched,
      @JsonPropertyDescription("Keys that the policy does not set, and why.")
          List<String> conflicts) {}
}
