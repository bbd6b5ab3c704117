package dev.nameplate.core.identity;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NodeNamesTest {
  @Property(seed = "1", tries = 1000)
  void aDerivedNameIsOneThatKubeletCanRegisterAndDerivesToItself(@ForAll String text) {
    NodeNames.derive(text)
        .ifPresent(
            name -> {
              assertThat(NodeNames.explicit(name.value())).isEqualTo(name);
              assertThat(NodeNames.derive(name.value())).contains(name);
            });
  }

  @Test
  void namesThatDifferOnlyInIllegalCharactersStayApart() {
    assertThat(
            Stream.of("a-b", "a_b", "a b", "a__b")
                .map(name -> NodeNames.derive(name).orElseThrow()))
        .doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "localhost", "LOCALHOST.localdomain.", "localhost6", "(none)"})
  void aPlaceholderGivesNoName(String text) {
    assertThat(NodeNames.derive(text)).isEmpty();
  }
}
