package dev.nameplate.testbed;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.util.Base64;
import java.util.stream.Stream;
import org.bouncycastle.asn1.pkcs.PKCSObjectIdentifiers;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.Extensions;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.pkcs.PKCS10CertificationRequestBuilder;
import org.bouncycastle.pkcs.jcajce.JcaPKCS10CertificationRequestBuilder;

/** The spec of a certificate request as kubelet makes it, each with a new key. */
public final class Requests {
  private Requests() {}

  public static String client(String node) {
    return spec("kube-apiserver-client-kubelet", "client auth", node);
  }

  /** A name that starts with a digit is an address. */
  public static String serving(String node, String... names) {
    return spec("kubelet-serving", "server auth", node, names);
  }

  private static String spec(String signer, String usage, String node, String... names) {
    try {
      KeyPair key = KeyPairGenerator.getInstance("EC").generateKeyPair();
      PKCS10CertificationRequestBuilder request =
          new JcaPKCS10CertificationRequestBuilder(
              new X500Name("O=system:nodes,CN=system:node:" + node), key.getPublic());
      if (names.length > 0) {
        GeneralName[] alternatives =
            Stream.of(names)
                .map(
                    name ->
                        new GeneralName(
                            Character.isDigit(name.charAt(0))
                                ? GeneralName.iPAddress
                                : GeneralName.dNSName,
                            name))
                .toArray(GeneralName[]::new);
        request.addAttribute(
            PKCSObjectIdentifiers.pkcs_9_at_extensionRequest,
            new Extensions(
                Extension.create(
                    Extension.subjectAlternativeName, false, new GeneralNames(alternatives))));
      }
      byte[] signed =
          request
              .build(new JcaContentSignerBuilder("SHA256withECDSA").build(key.getPrivate()))
              .getEncoded();
      String pem =
          "-----BEGIN CERTIFICATE REQUEST-----\n"
              + Base64.getMimeEncoder().encodeToString(signed)
              + "\n-----END CERTIFICATE REQUEST-----\n";
      return "spec: {signerName: kubernetes.io/%s, usages: [digital signature, %s], request: '%s'}"
          .formatted(signer, usage, Base64.getEncoder().encodeToString(pem.getBytes(UTF_8)));
    } catch (GeneralSecurityException | IOException | OperatorCreationException e) {
      throw new IllegalStateException(e);
    }
  }
}
