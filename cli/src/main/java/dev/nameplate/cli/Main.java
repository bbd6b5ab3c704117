package dev.nameplate.cli;

import dev.nameplate.process.Invocation;
import dev.nameplate.process.StandardOptions;
import dev.nameplate.process.Startup;
import io.quarkus.runtime.annotations.QuarkusMain;
import io.quarkus.runtime.annotations.RegisterForReflection;

@QuarkusMain
@RegisterForReflection(targets = StandardOptions.class)
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    Startup.ofCommand();
    System.exit(NameplateCommand.run(Invocation.ofThisProcess(), arguments));
  }
}
