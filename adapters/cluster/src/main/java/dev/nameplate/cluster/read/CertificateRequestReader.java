package dev.nameplate.cluster.read;

import static dev.nameplate.cluster.read.Fields.common;
import static dev.nameplate.cluster.read.Fields.hasCondition;
import static dev.nameplate.cluster.read.Fields.text;
import static dev.nameplate.cluster.read.Fields.texts;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nameplate.core.certificates.CertificateRequest;
import dev.nameplate.core.certificates.CertificateRequest.Purpose;
import dev.nameplate.core.certificates.CertificateRequest.State;
import dev.nameplate.core.cluster.Meta;
import dev.nameplate.core.node.IpAddress;
import java.io.IOException;
import java.io.StringReader;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Set;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.ASN1OctetString;
import org.bouncycastle.asn1.ASN1String;
import org.bouncycastle.asn1.pkcs.Attribute;
import org.bouncycastle.asn1.pkcs.CertificationRequest;
import org.bouncycastle.asn1.pkcs.CertificationRequestInfo;
import org.bouncycastle.asn1.pkcs.PKCSObjectIdentifiers;
import org.bouncycastle.asn1.x500.style.BCStyle;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.Extensions;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.util.io.pem.PemObject;
import org.bouncycastle.util.io.pem.PemReader;
import org.jspecify.annotations.Nullable;

/** Reads a CertificateSigningRequest. The API server has already checked its signature. */
final class CertificateRequestReader {
  private CertificateRequestReader() {}

  static @Nullable CertificateRequest read(Meta meta, JsonNode object) {
    JsonNode spec = object.path("spec");
    Purpose purpose =
        switch (text(spec.path("signerName"))) {
          case "kubernetes.io/kube-apiserver-client-kubelet" -> Purpose.CLIENT;
          case "kubernetes.io/kubelet-serving" -> Purpose.SERVING;
          default -> null;
        };
    if (purpose == null) {
      return null;
    }
    try {
      CertificationRequestInfo request = decode(spec.path("request").binaryValue());
      List<String> dnsNames = new ArrayList<>();
      List<IpAddress> ips = new ArrayList<>();
      List<GeneralName> names = alternativeNames(request);
      for (GeneralName name : names) {
        if (name.getTagNo() == GeneralName.dNSName) {
          dnsNames.add(((ASN1String) name.getName()).getString());
        } else if (name.getTagNo() == GeneralName.iPAddress) {
          IpAddress.parse(
                  InetAddress.getByAddress(ASN1OctetString.getInstance(name.getName()).getOctets())
                      .getHostAddress())
              .ifPresent(ips::add);
        }
      }
      return new CertificateRequest(
          meta,
          purpose,
          state(object.path("status")),
          common(spec.path("username")),
          Set.copyOf(texts(spec.path("groups"))),
          Set.copyOf(texts(spec.path("usages"))),
          subject(request, BCStyle.CN),
          subject(request, BCStyle.O),
          List.copyOf(dnsNames),
          List.copyOf(ips),
          dnsNames.size() + ips.size() < names.size(),
          Base64.getEncoder().encodeToString(request.getSubjectPublicKeyInfo().getEncoded()));
    } catch (IOException | RuntimeException fault) {
      throw new IllegalArgumentException(
          "spec.request is not a certificate request that can be read", fault);
    }
  }

  private static State state(JsonNode status) {
    if (hasCondition(status, "Approved")) {
      return State.APPROVED;
    }
    return hasCondition(status, "Denied") || hasCondition(status, "Failed")
        ? State.DENIED
        : State.PENDING;
  }

  private static CertificationRequestInfo decode(byte[] pem) throws IOException {
    String text = new String(pem, UTF_8);
    // Go skips a block that it cannot decode, so with two blocks the signer might read the other.
    if (text.indexOf("-----BEGIN") != text.lastIndexOf("-----BEGIN")) {
      throw new IOException("more than one PEM block");
    }
    try (PemReader reader = new PemReader(new StringReader(text))) {
      PemObject block = requireNonNull(reader.readPemObject());
      return CertificationRequest.getInstance(block.getContent()).getCertificationRequestInfo();
    }
  }

  private static List<String> subject(CertificationRequestInfo request, ASN1ObjectIdentifier type) {
    return Arrays.stream(request.getSubject().getRDNs())
        .flatMap(part -> Arrays.stream(part.getTypesAndValues()))
        .filter(value -> value.getType().equals(type))
        .map(value -> ((ASN1String) value.getValue()).getString())
        .toList();
  }

  /** Those of every extension request, so that none can hide behind another. */
  private static List<GeneralName> alternativeNames(CertificationRequestInfo request) {
    List<GeneralName> names = new ArrayList<>();
    for (ASN1Encodable encoded :
        request.getAttributes() == null
            ? new ASN1Encodable[0]
            : request.getAttributes().toArray()) {
      Attribute attribute = Attribute.getInstance(encoded);
      if (attribute.getAttrType().equals(PKCSObjectIdentifiers.pkcs_9_at_extensionRequest)) {
        for (ASN1Encodable extensions : attribute.getAttributeValues()) {
          GeneralNames found =
              GeneralNames.fromExtensions(
                  Extensions.getInstance(extensions), Extension.subjectAlternativeName);
          if (found != null) {
            names.addAll(List.of(found.getNames()));
          }
        }
      }
    }
    return names;
  }
}
