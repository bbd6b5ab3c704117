package dev.nameplate.cloudconfig.fuzz;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.nameplate.cloudconfig.source.OpenRc;
import dev.nameplate.process.UserFile;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("fuzz")
class OpenRcFuzzTest {
  static Stream<Arguments> seeds() {
    return Samples.seeds("horizon-openrc.sh", "installer-openrc.sh");
  }

  @MethodSource("seeds")
  @FuzzTest
  void read(byte[] content) {
    Samples.rendersOrRefuses(
        () ->
            OpenRc.draft(
                "f",
                UserFile.text(content, "f"),
                Map.of("OS_PASSWORD", Samples.SECRET),
                name -> Optional.empty()));
  }
}
