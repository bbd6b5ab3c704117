package dev.nameplate.process;

import java.util.logging.Level;
import java.util.logging.Logger;

/** What each program does first. */
public final class Startup {
  private Startup() {}

  /** Otherwise the logging library asks DNS for this host's name, and waits where DNS is down. */
  public static void askNoDns() {
    System.setProperty("jboss.qualified.host.name", "localhost");
  }

  /**
   * For a command, which Quarkus builds and does not start: it needs no bean, setting or log of
   * Quarkus', and setting those up would double its time.
   */
  public static void ofCommand() {
    askNoDns();
    Logger.getLogger("").setLevel(Level.OFF);
  }
}
