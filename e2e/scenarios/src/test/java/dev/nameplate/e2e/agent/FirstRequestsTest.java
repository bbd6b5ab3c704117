package dev.nameplate.e2e.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nameplate.testbed.Programs;
import dev.nameplate.testbed.Result;
import dev.nameplate.testbed.metadata.FakeHost;
import dev.nameplate.testbed.metadata.FakeMetadata;
import java.nio.file.Path;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.io.TempDir;

class FirstRequestsTest {
  private static final String ID = "7d4ad9f6-0a53-4a68-9d2c-6f1f1f0c9a11";

  /** They race for whatever the HTTP client sets up lazily, so each try needs a new process. */
  @RepeatedTest(4)
  void noneOfTheRequestsThatGoOutTogetherFails(@TempDir Path root) {
    new FakeHost(root).openStack(ID).hostName("worker-0");
    try (FakeMetadata metadata = FakeMetadata.start().openStack(ID, "worker-0")) {
      Result result =
          Programs.agent(
              "identify",
              "-o",
              "json",
              "--root",
              root.toString(),
              "--metadata-url",
              metadata.url());

      assertThat(result.orThrow().stdout()).contains(ID).doesNotContain("cannot reach");
    }
  }
}
