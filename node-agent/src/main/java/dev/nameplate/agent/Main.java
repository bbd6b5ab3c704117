package dev.nameplate.agent;

import dev.nameplate.process.Invocation;
import dev.nameplate.process.StandardOptions;
import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.QuarkusApplication;
import io.quarkus.runtime.annotations.QuarkusMain;
import io.quarkus.runtime.annotations.RegisterForReflection;

@QuarkusMain
@RegisterForReflection(targets = StandardOptions.class)
public class Main implements QuarkusApplication {
  public static void main(String[] arguments) {
    // Otherwise the logging library asks DNS for this host's name, and waits where DNS is down.
    System.setProperty("jboss.qualified.host.name", "localhost");
    Quarkus.run(Main.class, arguments);
  }

  @Override
  public int run(String... arguments) {
    Invocation invocation = Invocation.ofThisProcess();
    int status = AgentCommand.run(invocation, Surroundings.of(invocation), arguments);
    // Files are synced and output is flushed; kubelet need not wait for the HTTP client to close.
    Runtime.getRuntime().halt(status);
    return status;
  }
}
