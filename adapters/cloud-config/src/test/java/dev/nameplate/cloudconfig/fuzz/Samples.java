package dev.nameplate.cloudconfig.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nameplate.cloudconfig.CloudConfFile;
import dev.nameplate.cloudconfig.Draft;
import dev.nameplate.process.ExitStatus;
import dev.nameplate.process.Failure;
import dev.nameplate.process.UserFile;
import dev.nameplate.testbed.Checkout;
import java.util.Arrays;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.Arguments;

/** The sample files that seed the fuzzers, and what every parser must hold to. */
final class Samples {
  static final String SECRET = "planted-secret";

  private Samples() {}

  static byte[] bytes(String name) {
    return UserFile.bytes(Checkout.file("adapters/cloud-config/src/test/samples/" + name));
  }

  static Stream<Arguments> seeds(String... names) {
    return Arrays.stream(names).map(name -> Arguments.of((Object) bytes(name)));
  }

  static void rendersOrRefuses(Supplier<Draft> source) {
    unlessRefused(
        () -> assertThat(CloudConfFile.read("f", source.get().render()).refusals()).isEmpty());
  }

  /** Bad input is the only way to fail. */
  static void unlessRefused(Runnable step) {
    try {
      step.run();
    } catch (Failure refusal) {
      assertThat(refusal.status()).isEqualTo(ExitStatus.BAD_INPUT);
    }
  }
}
