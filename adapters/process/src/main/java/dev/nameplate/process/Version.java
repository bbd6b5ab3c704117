package dev.nameplate.process;

/** The release that this build is. A test keeps it equal to the POM's. */
public final class Version {
  public static final String CURRENT = "0.1.0";

  private Version() {}
}
