package dev.nameplate.cli;

import dev.nameplate.process.Invocation;
import dev.nameplate.process.Startup;
import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.QuarkusApplication;
import io.quarkus.runtime.annotations.QuarkusMain;

@QuarkusMain
public class Main implements QuarkusApplication {
  public static void main(String[] arguments) {
    Startup.askNoDns();
    Quarkus.run(Main.class, arguments);
  }

  @Override
  public int run(String... arguments) {
    return NameplateCommand.run(Invocation.ofThisProcess(), arguments);
  }
}
