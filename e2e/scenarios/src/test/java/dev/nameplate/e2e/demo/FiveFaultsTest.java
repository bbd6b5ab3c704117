package dev.nameplate.e2e.demo;

import java.io.IOException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The demo's own assertions, one fault at a time. */
class FiveFaultsTest {
  private static FiveFaults faults;

  @BeforeAll
  static void start() {
    faults = new FiveFaults(line -> {});
  }

  @AfterAll
  static void stop() {
    faults.close();
  }

  @Test
  void anInstanceIsKnownByItsUuid() {
    faults.lookedUpByName();
  }

  @Test
  void anExplicitNameWins() {
    faults.nameOverwritten();
  }

  @Test
  void bareMetalGetsAProviderId() {
    faults.bareMetalWithoutId();
  }

  @Test
  void aMachineSetsLabelArrives() {
    faults.labelThatNeverArrives();
  }

  @Test
  void theCloudConfigIsTheUsersOwn() throws IOException {
    faults.cloudConfigThatCannotBeCustomised();
  }
}
