package dev.nameplate.agent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nameplate.agent.settings.Setting;
import dev.nameplate.core.identity.AgentCode;
import dev.nameplate.process.YamlTree;
import dev.nameplate.testbed.Checkout;
import dev.nameplate.testbed.Scratch;
import java.net.URLDecoder;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The settings that the pages show are ones that the agent takes. */
class DocsTest extends OnAMachine {
  private static final Pattern YAML_BLOCK = Pattern.compile("(?s)```yaml\n(.*?)```");

  @ParameterizedTest
  @ValueSource(strings = {"agent", "kubeadm", "k3s", "rke2", "openshift"})
  void eachSnippetIdentifiesAMachine(String page) {
    List<String> blocks =
        YAML_BLOCK.matcher(page(page)).results().map(block -> block.group(1)).toList();
    assertThat(blocks).isNotEmpty();
    for (String block : blocks) {
      blank(page + blocks.indexOf(block)).openStack(U1);
      if (block.startsWith("# /" + CONFIG)) {
        host.write(CONFIG, block).write("usr/bin/kubeadm", "");
      }
      YamlTree.ofSettings("docs", block)
          .findParents("path")
          .forEach(file -> host.write(file.path("path").asText().substring(1), content(file)));
      JsonNode output = agent("apply", "-o", "json").json();
      assertThat(output.path("instanceId").asText()).isEqualTo(U1);
      assertThat(codes(output)).isSubsetOf("join-name", "provider-id-withheld", "config-readable");
    }
  }

  @Test
  void everySettingAndFindingIsDescribed() {
    assertThat(page("agent"))
        .contains(
            Stream.of(Setting.values())
                .filter(setting -> setting != Setting.OUTPUT)
                .map(setting -> setting.flag().substring(2))
                .toList())
        .contains(Stream.of(AgentCode.values()).map(AgentCode::id).toList());
  }

  private static String page(String name) {
    return Scratch.read(Checkout.file("docs/" + name + ".md"));
  }

  private static String content(JsonNode file) {
    return file.has("content")
        ? file.path("content").asText()
        : URLDecoder.decode(file.at("/contents/source").asText().replace("data:,", ""), UTF_8);
  }
}
