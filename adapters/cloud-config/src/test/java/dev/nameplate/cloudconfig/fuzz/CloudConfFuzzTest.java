package dev.nameplate.cloudconfig.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.nameplate.cloudconfig.CloudConf;
import dev.nameplate.cloudconfig.CloudConfFile;
import dev.nameplate.cloudconfig.Draft;
import dev.nameplate.cloudconfig.gcfg.Section;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("fuzz")
class CloudConfFuzzTest {
  static Stream<Arguments> seeds() {
    return Samples.seeds("cloud.conf");
  }

  /** Any bytes give findings and never an exception, and a copy of a file has its values. */
  @MethodSource("seeds")
  @FuzzTest
  void read(byte[] content) {
    CloudConfFile file = CloudConfFile.read("f", content);
    assertThat(file.findings()).containsAll(file.refusals());
    Samples.unlessRefused(
        () -> {
          CloudConf copy =
              CloudConfFile.read("f", Draft.copyOf("f", content).set("Extra.key", "1").render())
                  .accepted()
                  .conf();
          file.conf()
              .section(Section.GLOBAL)
              .forEach(
                  (key, setting) ->
                      assertThat(copy.text("Global", key)).isEqualTo(setting.value()));
        });
  }
}
