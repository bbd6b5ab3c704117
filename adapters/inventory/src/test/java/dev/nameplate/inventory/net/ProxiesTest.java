package dev.nameplate.inventory.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URI;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProxiesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          https://keystone.example:5000 | ''                      | true
          http://keystone.example       | ''                      | false
          https://127.0.0.1:5000        | ''                      | false
          https://[::1]:5000            | ''                      | false
          https://keystone.example      | *                       | false
          https://keystone.example      | other.test, .EXAMPLE    | false
          https://keystone.example      | stone.example           | true
          https://keystone.example:5000 | keystone.example:5000   | false
          https://keystone.example:8774 | keystone.example:5000   | true
          https://10.1.2.3              | .example,10.0.0.0/8     | false
          https://11.1.2.3              | 10.0.0.0/8,11.1.2.4     | true
          """)
  void followsTheVariables(URI target, String exempt, boolean proxied) {
    Proxies proxies = new Proxies(Map.of("https_proxy", "proxy.example:3128", "NO_PROXY", exempt));

    assertThat(proxies.of(target))
        .isEqualTo(Optional.of(URI.create("http://proxy.example:3128")).filter(unused -> proxied));
  }

  @Test
  void aBadProxyIsNamedWithoutItsPassword() {
    assertThatThrownBy(
            () ->
                new Proxies(Map.of("HTTPS_PROXY", "http://u:planted secret@proxy"))
                    .of(URI.create("https://keystone.example")))
        .hasMessageContaining("HTTPS_PROXY")
        .hasMessageNotContaining("planted")
        .hasNoCause();
  }
}
