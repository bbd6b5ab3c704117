package dev.nameplate.agent;

import dev.nameplate.agent.files.Disk;
import dev.nameplate.core.identity.NodeIps;
import dev.nameplate.metadata.host.Interfaces;
import dev.nameplate.metadata.source.RestTransport;
import dev.nameplate.metadata.source.Transport;
import dev.nameplate.process.Invocation;
import java.util.List;
import java.util.function.Supplier;

/** What the agent reaches besides the files that it reads. */
record Surroundings(Transport transport, Supplier<List<NodeIps.Local>> addresses, Disk disk) {
  static Surroundings of(Invocation invocation) {
    return new Surroundings(
        new RestTransport(invocation.environment()), Interfaces::addressesOfThisSystem, Disk.REAL);
  }
}
