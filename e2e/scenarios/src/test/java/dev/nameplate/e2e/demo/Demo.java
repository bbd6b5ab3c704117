package dev.nameplate.e2e.demo;

import java.io.IOException;

/** {@code make demo}. All that it starts and writes goes when the JVM ends, also on Ctrl-C. */
public final class Demo {
  private Demo() {}

  public static void main(String[] arguments) throws IOException {
    System.out.println(
        "Starting a real API server, and a fake metadata service and Nova, all on 127.0.0.1.");
    try (FiveFaults faults = new FiveFaults(line -> System.out.println(line))) {
      faults.lookedUpByName();
      faults.nameOverwritten();
      faults.bareMetalWithoutId();
      faults.labelThatNeverArrives();
      faults.cloudConfigThatCannotBeCustomised();
    }
    System.out.println("\nAll five are fixed, and read back from the API server or the disk.");
    System.exit(0);
  }
}
