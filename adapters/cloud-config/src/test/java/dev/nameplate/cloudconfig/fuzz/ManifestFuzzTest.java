package dev.nameplate.cloudconfig.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.nameplate.cloudconfig.source.ConfSource;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("fuzz")
class ManifestFuzzTest {
  static Stream<Arguments> seeds() {
    return Samples.seeds("secret.yaml");
  }

  @MethodSource("seeds")
  @FuzzTest
  void read(byte[] content) {
    Samples.unlessRefused(
        () -> {
          ConfSource source = ConfSource.of("f", content, "");
          assertThat(Arrays.equals(source.content(), content))
              .isEqualTo(source.holder() == ConfSource.Holder.FILE);
        });
  }
}
