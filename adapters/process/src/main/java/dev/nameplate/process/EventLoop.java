package dev.nameplate.process;

import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.file.FileSystemOptions;
import io.vertx.core.spi.resolver.ResolverProvider;

/** The thread that an HTTP client runs on, for a command that turns out to need one. */
public final class EventLoop {
  private EventLoop() {}

  /** It writes no file, and does not keep the process alive. */
  public static Vertx start() {
    // The system's resolver finds a server as kubectl and curl do, also through a VPN's split DNS.
    System.setProperty(ResolverProvider.DISABLE_DNS_RESOLVER_PROP_NAME, "true");
    // Netty would look through every network interface for an ID, and take buffers 4 MiB at a time.
    System.setProperty("io.netty.machineId", "02:00:00:00:00:01");
    System.setProperty("io.netty.allocator.maxOrder", "3");
    return Vertx.vertx(
        new VertxOptions()
            .setEventLoopPoolSize(1)
            .setUseDaemonThread(true)
            .setFileSystemOptions(
                new FileSystemOptions()
                    .setFileCachingEnabled(false)
                    .setClassPathResolvingEnabled(false)));
  }
}
