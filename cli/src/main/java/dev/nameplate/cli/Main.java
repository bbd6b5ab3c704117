package dev.nameplate.cli;

import dev.nameplate.process.Invocation;
import io.quarkus.runtime.QuarkusApplication;
import io.quarkus.runtime.annotations.QuarkusMain;

@QuarkusMain
public class Main implements QuarkusApplication {
  @Override
  public int run(String... arguments) {
    return NameplateCommand.run(Invocation.ofThisProcess(), arguments);
  }
}
