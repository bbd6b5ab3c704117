package dev.nameplate.e2e.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nameplate.testbed.Checkout;
import dev.nameplate.testbed.Command;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.util.Base64;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.pkcs.jcajce.JcaPKCS10CertificationRequestBuilder;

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
    ObjectNode request =
        Api.parse(
            """
            {"apiVersion": "certificates.k8s.io/v1", "kind": "CertificateSigningRequest",
             "metadata": {"name": "%s"},
             "spec": {"signerName": "kubernetes.io/kube-apiserver-client-kubelet",
               "usages": ["digital signature", "client auth"]}}
            """
                .formatted(node));
    request.withObject("/spec").put("request", pem(node).getBytes(UTF_8));
    return request;
  }

  private static String pem(String node) {
    try {
      KeyPairGenerator keys = KeyPairGenerator.getInstance("EC");
      keys.initialize(256);
      KeyPair pair = keys.generateKeyPair();
      byte[] der =
          new JcaPKCS10CertificationRequestBuilder(
                  new X500Name("O=system:nodes,CN=system:node:" + node), pair.getPublic())
              .build(new JcaContentSignerBuilder("SHA256withECDSA").build(pair.getPrivate()))
              .getEncoded();
      return "-----BEGIN CERTIFICATE REQUEST-----\n"
          + Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(der)
          + "\n-----END CERTIFICATE REQUEST-----\n";
    } catch (GeneralSecurityException | OperatorCreationException | IOException e) {
      throw new IllegalStateException(e);
    }
  }
}
