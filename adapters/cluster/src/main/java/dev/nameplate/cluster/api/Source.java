package dev.nameplate.cluster.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.nameplate.cluster.Observed;
import dev.nameplate.cluster.Resource;
import dev.nameplate.cluster.read.ObjectReader;
import dev.nameplate.cluster.read.SlimMessage;
import dev.nameplate.cluster.stored.RecordsFormat;
import dev.nameplate.core.cluster.Coverage;
import dev.nameplate.core.cluster.Kind;
import dev.nameplate.core.cluster.ObjectId;
import dev.nameplate.core.cluster.Policy;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One kind of object on one API server, to list and to watch. */
public final class Source {
  /** Holds a Lease for every Node, and none of a controller. */
  public static final String NODE_LEASES = "kube-node-lease";

  /** What a Cluster API management cluster holds for its workload clusters. */
  public static final Set<Kind> MANAGED =
      Set.of(
          Kind.CAPI_MACHINE,
          Kind.CAPI_CLUSTER,
          Kind.METAL3_MACHINE,
          Kind.METAL3_CLUSTER,
          Kind.HOST,
          Kind.HARDWARE_DATA);

  private static final int PAGE = 500;

  /** No event tells that the right to read the CRD is back, so it is tried between watches. */
  private static final Duration BLIND_WATCH_TIME = Duration.ofSeconds(5);

  public record Listing(List<Observed> objects, Position end) {}

  /**
   * Where a watch goes on from.
   *
   * @param definition the CRD that holds the objects, if they are NodePolicies
   */
  public record Position(
      String apiVersion, String version, @Nullable PolicyDefinition definition) {}

  public interface Watcher {
    void put(Observed observed);

    void remove(ObjectId id);
  }

  private final ApiServer server;
  private final Resource resource;
  private final String namespace;
  private final String filter;

  private Source(ApiServer server, Resource resource, String namespace, String filter) {
    this.server = server;
    this.resource = resource;
    this.namespace = namespace;
    this.filter = filter;
  }

  /** Every object of the resource that a rule can read. For our records, use {@link #records}. */
  public static Source of(ApiServer server, Resource resource) {
    String filter =
        switch (resource) {
          case POLICY_DEFINITION ->
              parameter("fieldSelector", "metadata.name=" + Policy.Definition.ID.name());
          case LEASES -> parameter("fieldSelector", "metadata.namespace!=" + NODE_LEASES);
          case RECORDS ->
              throw new IllegalArgumentException(
                  "anyone can make a ConfigMap somewhere, so records are read from one namespace");
          default -> "";
        };
    return new Source(server, resource, "", filter);
  }

  /**
   * The same, from the server that holds the resource where Cluster API runs in another cluster.
   */
  public static Source of(
      Resource resource, ApiServer server, ApiServer management, Optional<String> clusterName) {
    return resource == Resource.CAPI_MACHINES && clusterName.isPresent()
        ? machinesOf(management, clusterName.get())
        : of(MANAGED.contains(resource.kind()) ? management : server, resource);
  }

  public static Source records(ApiServer server, String namespace) {
    return new Source(
        server, Resource.RECORDS, namespace, parameter("labelSelector", RecordsFormat.LABEL));
  }

  /**
   * Just the Cluster API Machines of one cluster, given as {@code name} or {@code namespace/name}.
   */
  public static Source machinesOf(ApiServer server, String cluster) {
    int slash = cluster.indexOf('/');
    return new Source(
        server,
        Resource.CAPI_MACHINES,
        cluster.substring(0, Math.max(0, slash)),
        parameter(
            "labelSelector", "cluster.x-k8s.io/cluster-name=" + cluster.substring(slash + 1)));
  }

  public Resource resource() {
    return resource;
  }

  /**
   * Lists a page at a time. Empty if the API is not installed.
   *
   * @param pages handed each page as it comes, which counts for nothing if a later one fails
   * @throws ApiError if any page fails, so that no partial list is ever returned
   */
  public Optional<Listing> list(Consumer<List<Observed>> pages) {
    return server.discovery().apiVersion(resource).map(apiVersion -> list(apiVersion, pages));
  }

  private Listing list(String apiVersion, Consumer<List<Observed>> pages) {
    PolicyDefinition definition =
        resource == Resource.POLICIES ? PolicyDefinition.read(server) : null;
    List<Observed> objects = new ArrayList<>();
    JsonNode page = JsonNodeFactory.instance.objectNode();
    do {
      List<Observed> ofPage = new ArrayList<>();
      String query =
          "?limit=" + PAGE + filter + parameter("continue", page.path("continue").asText(""));
      page =
          server.get(
              resource.path(apiVersion, namespace) + query,
              accept("PartialObjectMetadataList"),
              ApiServer.PATIENCE,
              (encoding, body) ->
                  encoding.page(
                      body,
                      resource.kind(),
                      item -> ObjectReader.read(item, resource.kind()).ifPresent(ofPage::add)));
      objects.addAll(ofPage);
      pages.accept(ofPage);
    } while (!page.path("continue").asText("").isEmpty());
    requireUnchanged(definition);
    return new Listing(
        objects, new Position(apiVersion, page.path("resourceVersion").asText(), definition));
  }

  /**
   * Reports changes until the server ends the watch, and returns where to go on from.
   *
   * @throws ApiError if only a new listing can tell what has changed
   */
  public Position watch(Position start, Watcher watcher) {
    boolean blind =
        start.definition() != null && start.definition().coverage() instanceof Coverage.Unknown;
    if (blind) {
      requireUnchanged(start.definition());
    }
    String query =
        "?watch=true&allowWatchBookmarks=true&timeoutSeconds="
            + (blind ? BLIND_WATCH_TIME : ApiServer.WATCH_TIME).toSeconds()
            + filter
            + parameter("resourceVersion", start.version());
    return server.get(
        resource.path(start.apiVersion(), namespace) + query,
        accept("PartialObjectMetadata"),
        ApiServer.WATCH_PATIENCE,
        (encoding, body) -> {
          AtomicReference<String> latest = new AtomicReference<>(start.version());
          encoding.events(
              body, resource.kind(), event -> latest.set(tell(watcher, event, start.definition())));
          return new Position(start.apiVersion(), requireNonNull(latest.get()), start.definition());
        });
  }

  private void requireUnchanged(@Nullable PolicyDefinition definition) {
    if (definition != null) {
      definition.requireUnchanged(server);
    }
  }

  /** Only a CRD's metadata is read, and its schema is large. */
  private String accept(String metadataView) {
    return Encoding.accepting(
        SlimMessage.of(resource.kind()).isPresent(),
        resource == Resource.POLICY_DEFINITION ? metadataView : "");
  }

  /** Returns the event's version. */
  private String tell(
      Watcher watcher, Encoding.Event event, @Nullable PolicyDefinition definition) {
    JsonNode object = event.object();
    // A watch can lag behind its CRD's deletion, and outlive it.
    if (event.type().equals("ADDED") || event.type().equals("DELETED")) {
      requireUnchanged(definition);
    }
    switch (event.type()) {
      case "ADDED", "MODIFIED" ->
          ObjectReader.read(object, resource.kind()).ifPresent(watcher::put);
      case "DELETED" -> watcher.remove(ObjectReader.id(object, resource.kind()));
      case "BOOKMARK" -> {}
      default ->
          throw new ApiError(
              object.path("code").asInt(), object.path("message").asText("the watch failed"), null);
    }
    return ObjectReader.version(object);
  }

  private static String parameter(String name, String value) {
    return value.isEmpty() ? "" : "&" + name + "=" + URLEncoder.encode(value, UTF_8);
  }
}
