package dev.nameplate.testbed;

import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.interfaces.ECPrivateKey;
import java.security.spec.ECGenParameterSpec;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.concurrent.ThreadLocalRandom;
import org.bouncycastle.asn1.sec.SECObjectIdentifiers;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x500.X500NameBuilder;
import org.bouncycastle.asn1.x500.style.BCStyle;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.ExtendedKeyUsage;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.KeyPurposeId;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.openssl.PEMKeyPair;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.openssl.jcajce.JcaPEMKeyConverter;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.util.io.pem.PemObject;
import org.bouncycastle.util.io.pem.PemWriter;

/** Signs a test cluster's certificates. */
public final class CertificateAuthority {
  /** A certificate and its private key, both as PEM. */
  public record Credential(String certificate, String key) {}

  private final Credential own;
  private final X500Name name;
  private final PrivateKey key;

  private CertificateAuthority(Credential own, X500Name name, PrivateKey key) {
    this.own = own;
    this.name = name;
    this.key = key;
  }

  public static CertificateAuthority create() {
    KeyPair pair = newKey();
    X500Name name = new X500Name("CN=nameplate-test-ca");
    try {
      var authority =
          Extension.create(Extension.basicConstraints, true, new BasicConstraints(true));
      return new CertificateAuthority(
          sign(name, pair.getPrivate(), name, pair, authority), name, pair.getPrivate());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static CertificateAuthority load(Credential own) {
    try (PEMParser pem = new PEMParser(new StringReader(own.certificate() + own.key()))) {
      X500Name name = ((X509CertificateHolder) pem.readObject()).getSubject();
      var key = ((PEMKeyPair) pem.readObject()).getPrivateKeyInfo();
      return new CertificateAuthority(own, name, new JcaPEMKeyConverter().getPrivateKey(key));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Credential credential() {
    return own;
  }

  public Credential client(String user, String... groups) {
    X500NameBuilder subject = new X500NameBuilder();
    for (String group : groups) {
      subject.addRDN(BCStyle.O, group);
    }
    try {
      return sign(
          name,
          key,
          subject.addRDN(BCStyle.CN, user).build(),
          newKey(),
          usage(KeyPurposeId.id_kp_clientAuth));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** For {@code 127.0.0.1} and {@code localhost}. */
  public Credential loopbackServer() {
    GeneralName[] names = {
      new GeneralName(GeneralName.iPAddress, "127.0.0.1"),
      new GeneralName(GeneralName.dNSName, "localhost")
    };
    try {
      return sign(
          name,
          key,
          new X500Name("CN=localhost"),
          newKey(),
          usage(KeyPurposeId.id_kp_serverAuth),
          Extension.create(Extension.subjectAlternativeName, false, new GeneralNames(names)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Extension usage(KeyPurposeId purpose) throws IOException {
    return Extension.create(Extension.extendedKeyUsage, false, new ExtendedKeyUsage(purpose));
  }

  @SuppressWarnings("JavaUtilDate") // Bouncy Castle takes nothing else.
  private static Credential sign(
      X500Name issuer,
      PrivateKey issuerKey,
      X500Name subject,
      KeyPair pair,
      Extension... extensions)
      throws IOException {
    Instant now = Instant.now();
    var publicKey = SubjectPublicKeyInfo.getInstance(pair.getPublic().getEncoded());
    var builder =
        new X509v3CertificateBuilder(
            issuer,
            new BigInteger(100, ThreadLocalRandom.current()),
            Date.from(now.minus(Duration.ofHours(1))),
            Date.from(now.plus(Duration.ofDays(7))),
            subject,
            publicKey);
    for (Extension extension : extensions) {
      builder.addExtension(extension);
    }
    // SEC 1 with the curve named, as Go writes a key.
    var privateKey =
        new org.bouncycastle.asn1.sec.ECPrivateKey(
            256,
            ((ECPrivateKey) pair.getPrivate()).getS(),
            publicKey.getPublicKeyData(),
            SECObjectIdentifiers.secp256r1);
    String algorithm = issuerKey instanceof ECPrivateKey ? "SHA256withECDSA" : "SHA256withRSA";
    try {
      var certificate = builder.build(new JcaContentSignerBuilder(algorithm).build(issuerKey));
      return new Credential(
          pem("CERTIFICATE", certificate.getEncoded()),
          pem("EC PRIVATE KEY", privateKey.getEncoded()));
    } catch (OperatorCreationException e) {
      throw new IllegalStateException(e);
    }
  }

  private static KeyPair newKey() {
    try {
      KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
      generator.initialize(new ECGenParameterSpec("secp256r1"));
      return generator.generateKeyPair();
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  private static String pem(String type, byte[] content) throws IOException {
    StringWriter text = new StringWriter();
    try (PemWriter writer = new PemWriter(text)) {
      writer.writeObject(new PemObject(type, content));
    }
    return text.toString();
  }
}
