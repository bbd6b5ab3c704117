package dev.nameplate.cli;

import dev.nameplate.process.Invocation;
import dev.nameplate.process.Startup;
import io.quarkus.runtime.annotations.QuarkusMain;

@QuarkusMain
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    Startup.ofCommand();
    System.exit(NameplateCommand.run(Invocation.ofThisProcess(), arguments));
  }
}
