package dev.nameplate.controller.reconcile;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class WindowTest {
  private final Window window = new Window();

  @Test
  void itStaysWideForAServerThatIsFarAway() {
    assertThat(window.width()).isEqualTo(32);
    window.answered(Duration.ofMillis(80));
    assertThat(window.width()).isEqualTo(32);
  }

  @Test
  void itNarrowsForOneThatIsNearAndDoesNotWidenWhenThatIsOverloaded() {
    window.answered(Duration.ofMillis(2));
    window.answered(Duration.ofSeconds(5));

    assertThat(window.width()).isEqualTo(16);
    assertThat(window.batch()).isBetween(2, window.width() / 2);
  }
}
