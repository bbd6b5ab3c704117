package dev.nameplate.process;

/** What each program does before Quarkus starts. */
public final class Startup {
  private Startup() {}

  /** Otherwise the logging library asks DNS for this host's name, and waits where DNS is down. */
  public static void askNoDns() {
    System.setProperty("jboss.qualified.host.name", "localhost");
  }
}
