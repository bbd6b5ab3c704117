package dev.nameplate.agent.kubelet;

import com.code_intelligence.jazzer.junit.FuzzTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("fuzz")
class EnvironmentFileFuzzTest {
  @ValueSource(
      strings = {
        "# mine\nexport KUBELET_EXTRA_ARGS=\"--v=2 --a='b c' \\\"d\\\"\" # why",
        "OTHER='a\nb'\nKUBELET_EXTRA_ARGS=--v=2 \\\n --max-pods=50",
        "# Keep this line. nameplate-agent added these arguments to the next: v:0a\n"
            + "KUBELET_EXTRA_ARGS=--v=2",
        "# Keep this line. nameplate-agent added the next, with these arguments:\n"
            + "KUBELET_EXTRA_ARGS="
      })
  @FuzzTest
  void edit(String text) {
    // As Host.text hands it over.
    ExtraArgumentsTest.keepsTheOperatorsArguments(String.valueOf(text).replace('\r', '\n'));
  }
}
