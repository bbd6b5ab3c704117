package dev.nameplate.agent;

import dev.nameplate.process.Invocation;
import dev.nameplate.process.StandardOptions;
import io.quarkus.runtime.QuarkusApplication;
import io.quarkus.runtime.annotations.QuarkusMain;
import io.quarkus.runtime.annotations.RegisterForReflection;

@QuarkusMain
@RegisterForReflection(targets = StandardOptions.class)
public class Main implements QuarkusApplication {
  @Override
  public int run(String... arguments) {
    Invocation invocation = Invocation.ofThisProcess();
    return AgentCommand.run(invocation, Surroundings.of(invocation), arguments);
  }
}
