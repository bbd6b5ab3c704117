package dev.nameplate.agent;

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
    Invocation invocation = Invocation.ofThisProcess();
    int status = AgentCommand.run(invocation, Surroundings.of(invocation), arguments);
    // Files are synced and output is flushed; kubelet need not wait for the HTTP client to close.
    Runtime.getRuntime().halt(status);
  }
}
