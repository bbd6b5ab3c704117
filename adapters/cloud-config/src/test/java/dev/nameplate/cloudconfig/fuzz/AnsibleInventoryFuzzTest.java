package dev.nameplate.cloudconfig.fuzz;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.nameplate.cloudconfig.source.AnsibleInventory;
import dev.nameplate.process.UserFile;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("fuzz")
class AnsibleInventoryFuzzTest {
  static Stream<Arguments> seeds() {
    return Samples.seeds("inventory.ini", "inventory.yaml");
  }

  @MethodSource("seeds")
  @FuzzTest
  void read(byte[] content) {
    Samples.rendersOrRefuses(
        () ->
            AnsibleInventory.of(
                    "f",
                    UserFile.text(content, "f"),
                    Map.of("OS_PASSWORD", Samples.SECRET),
                    path -> Samples.bytes("cloud.conf"))
                .draft());
  }
}
