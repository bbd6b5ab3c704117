package dev.nameplate.e2e.bench;

import static dev.nameplate.e2e.objects.Api.merged;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nameplate.testbed.Checkout;
import dev.nameplate.testbed.Command;
import dev.nameplate.testbed.Requests;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.function.Supplier;

/** Client certificate requests, beside the stock approver, which checks none against a Machine. */
final class Approving {
  private static final String REQUESTS = "/apis/certificates.k8s.io/v1/certificatesigningrequests";
  private static final String FLOOR = "the floor";
  private static final String STOCK = "kube-controller-manager, no rate limit";
  private static final String APPROVAL =
      "{\"status\":{\"conditions\":[{\"type\":\"Approved\",\"status\":\"True\"}]}}";

  private Approving() {}

  static void run(Settings settings, Report report) {
    int size = settings.nodes();
    Trials trials;
    try (Fleet fleet = Fleet.ofOpenShift().serving(REQUESTS)) {
      seed(fleet, size);
      Path kubeconfig = fleet.contenderKubeconfig();
      Api floor = new Api(kubeconfig);
      IntConsumer approve =
          i -> floor.patch(REQUESTS + "/" + Workload.name(i) + "/approval", APPROVAL);
      Command stock =
          Command.of(
              Checkout.tool("kube-controller-manager"),
              "--kubeconfig=" + kubeconfig,
              "--controllers=csrapproving",
              "--leader-elect=false",
              "--secure-port=0",
              "--kube-api-qps=100000",
              "--kube-api-burst=100000");
      Map<String, String> approving = Map.of("NAMEPLATE_CSR_APPROVE", "true");
      trials =
          Trials.ofOurs(() -> once(fleet, size, () -> Contender.nameplate(kubeconfig, approving)))
              .add(
                  FLOOR,
                  () -> once(fleet, size, () -> Contender.floor(() -> Api.each(size, approve))))
              .add(STOCK, () -> once(fleet, size, () -> Contender.peer(stock)))
              .warmUpWith(FLOOR)
              .repeat(settings.runs());
    }
    String work = "Approve " + Report.count(size) + " client certificate requests";
    report.compare(work, trials, Measure.TIME, FLOOR, 1.5);
    report.compare(work, trials, Measure.TIME, STOCK, 0.8);
  }

  private static Map<Measure, Double> once(Fleet fleet, int size, Supplier<Contender> start) {
    fleet.reset();
    try (Arrivals approved =
            new Arrivals(fleet.api(), REQUESTS, Api.WHOLE, "\"type\":\"Approved\"");
        Contender contender = start.get()) {
      return contender.after(contender.secondsUntil(approved, size));
    }
  }

  private static void seed(Fleet fleet, int size) {
    // kubeadm's grant, which the stock approver asks for.
    fleet
        .cluster()
        .kubectl(
            "create",
            "clusterrolebinding",
            "approve-bootstrappers",
            "--clusterrole=system:certificates.k8s.io:certificatesigningrequests:nodeclient",
            "--group=system:bootstrappers")
        .orThrow();
    fleet.cluster().bootstrapKubeconfig();
    Api kubelet =
        new Api(fleet.cluster().kubeconfigFor("system:bootstrap:abcdef", "system:bootstrappers"));
    Api.each(size, fleet::addMachine);
    Api.each(size, i -> kubelet.create(REQUESTS, request(Workload.name(i))));
  }

  private static ObjectNode request(String node) {
    return merged("metadata: {name: " + node + "}", Requests.client(node));
  }
}
