package dev.nameplate.cloudconfig;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nameplate.cloudconfig.gcfg.Section;
import dev.nameplate.testbed.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class DraftTest {
  private static Draft login() {
    return Draft.of(
        Map.of(
            "auth-url",
            "https://keystone.example/v3",
            "application-credential-id",
            "0123",
            "application-credential-secret",
            "s"));
  }

  @Provide
  Arbitrary<String> values() {
    return Arbitraries.oneOf(
            Arbitraries.strings()
                .withChars("\"\\#;=[] \t\n'$nté\u00a0\ufeff")
                .ofMinLength(1)
                .ofMaxLength(12),
            Arbitraries.strings().all().ofMinLength(1).ofMaxLength(40))
        .filter(
            value ->
                !value.contains("\r")
                    && !value.contains("\0")
                    && UTF_8.newEncoder().canEncode(value));
  }

  @Property(seed = "35", tries = 500)
  void whatIsRenderedReadsBackUnchanged(
      @ForAll("values") String secret,
      @ForAll("values") String first,
      @ForAll("values") String second) {
    String subsection = "c" + first.replaceAll("[\\n\\u0085\\u2028\\u2029]", "");
    byte[] content =
        login()
            .set("Global.application-credential-secret", secret)
            .set("Networking.public-network-name", first)
            .set("networking.Public-Network-Name", second)
            .set("LoadBalancerClass." + subsection + ".subnet-id", second)
            .render();

    CloudConf conf = CloudConfFile.read("f", content).accepted().conf();

    assertThat(conf.text("Global", "application-credential-secret")).isEqualTo(secret);
    assertThat(conf.text("Global", "application-credential-id")).isEqualTo("0123");
    assertThat(conf.list("Networking", "public-network-name")).containsExactly(first, second);
    assertThat(conf.section(new Section("LoadBalancerClass", subsection)).get("subnet-id").value())
        .isEqualTo(second);
  }

  @Test
  void whatAFileCannotHoldIsRefused() {
    assertThatThrownBy(() -> login().set("password", "planted\r"))
        .hasMessageContaining("carriage return")
        .hasMessageNotContaining("planted");
    assertThatThrownBy(() -> login().set("Global.auth_url", "x"))
        .hasMessageContaining("write Global.auth-url");
    assertThatThrownBy(() -> login().set("Metadata.request-timeout", "5"))
        .hasMessageContaining("with its unit");
    assertThatThrownBy(() -> login().set("Metadata.search-order", "configdrive").render())
        .hasMessageContaining("search-order");
  }

  @Test
  void theManualListsEveryKey() throws IOException {
    String manual = Files.readString(Checkout.file("docs/cloud-config.md"));

    assertThat(Keys.all())
        .filteredOn(key -> key.type() != ValueType.INTERNAL)
        .allSatisfy(key -> assertThat(manual).contains("`" + key.name() + "`"));
  }
}
