package dev.nameplate.agent.kubelet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nameplate.agent.systemd.EnvironmentFile;
import dev.nameplate.agent.systemd.Word;
import dev.nameplate.process.Failure;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class ExtraArgumentsTest {
  private static final List<Word> OURS =
      List.of(Word.of("--hostname-override=w-1"), Word.of("--provider-id=a://b c\"$'\\"));

  @Provide
  Arbitrary<String> files() {
    return Arbitraries.of(
            "KUBELET_EXTRA_ARGS=",
            "\nKUBELET_EXTRA_ARGS=",
            "\n# Keep this line. nameplate-agent added the next, with these arguments:\n",
            "OTHER=",
            "--v=2",
            "--hostname-override=w-1",
            " ",
            "\t",
            "\n",
            "\"",
            "'",
            "\\",
            "#",
            "$X",
            "é",
            "export ")
        .list()
        .ofMaxSize(14)
        .map(parts -> String.join("", parts));
  }

  @Property(seed = "1", tries = 3000)
  void anyFileIsRefusedOrKeepsItsArguments(@ForAll("files") String text) {
    keepsTheOperatorsArguments(text);
  }

  @Property(seed = "1", tries = 500)
  void anyValueReadsBack(@ForAll String value) {
    assertThat(Word.split(Word.of(value).spelling()))
        .extracting(Word::value)
        .containsExactly(value);
    assertThat(EnvironmentFile.parse(EnvironmentFile.line("A", value)))
        .extracting(EnvironmentFile.Assignment::value)
        .containsExactly(value);
  }

  @Test
  void anAssignmentThatTheOperatorAddsBelowOursStaysTheirs() {
    String ours = new ExtraArguments("", "kubelet").with(List.of(), OURS);
    keepsTheOperatorsArguments(ours + "KUBELET_EXTRA_ARGS=--v=2\nKUBELET_EXTRA_ARGS=\n");
  }

  @Test
  void ourCommentJoinedToTheOperatorsLineDoesNotBecomeASecondOne() {
    keepsTheOperatorsArguments(
        "KUBELET_EXTRA_ARGS=--v=2 "
            + new ExtraArguments("", "kubelet")
                .with(List.of(), OURS)
                .lines()
                .findFirst()
                .orElseThrow());
  }

  /** Also the fuzzer's oracle. */
  static void keepsTheOperatorsArguments(String text) {
    ExtraArguments file = new ExtraArguments(text, "kubelet");
    String edited;
    try {
      edited = file.with(List.of(), OURS);
    } catch (Failure refused) {
      assertThat(refused).message().containsAnyOf("never closed", "non-breaking space", "twice");
      return;
    }
    List<String> theirs = arguments(file.withoutOurs().text());
    ExtraArguments again = new ExtraArguments(edited, "kubelet");
    assertThat(arguments(edited))
        .isEqualTo(Stream.concat(theirs.stream(), OURS.stream().map(Word::value)).toList());
    assertThat(again.with(List.of(), OURS)).isEqualTo(edited);
    assertThat(arguments(again.withoutOurs().text())).isEqualTo(theirs);
    assertThat(others(edited)).isEqualTo(others(file.text()));
  }

  private static List<String> arguments(String text) {
    return EnvironmentFile.parse(text).stream()
        .filter(each -> each.name().equals(ExtraArguments.VARIABLE))
        .reduce((earlier, later) -> later)
        .map(last -> Word.split(last.value()).stream().map(Word::value).toList())
        .orElse(List.of());
  }

  private static List<String> others(String text) {
    return EnvironmentFile.parse(text).stream()
        .filter(each -> !each.name().equals(ExtraArguments.VARIABLE))
        .map(each -> each.name() + "=" + each.value())
        .toList();
  }
}
