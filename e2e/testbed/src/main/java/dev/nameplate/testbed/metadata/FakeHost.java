package dev.nameplate.testbed.metadata;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nameplate.testbed.CertificateAuthority;
import dev.nameplate.testbed.kubelet.KubeadmUnit;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A machine's file system, as the agent's {@code --root} sees it. */
public record FakeHost(Path root) {
  public static final String CERTIFICATE = "var/lib/kubelet/pki/kubelet-client-current.pem";

  /** A guest of Nova's libvirt driver. */
  public FakeHost openStack(String uuid) {
    return dmi("sys_vendor", "OpenStack Foundation")
        .dmi("product_name", "OpenStack Nova")
        .dmi("product_uuid", uuid);
  }

  /**
   * Gives the machine a kubelet client certificate, with its key and link as kubelet leaves them.
   */
  public FakeHost enrol(String nodeName) {
    String dated = "/var/lib/kubelet/pki/kubelet-client-2027-01-01-00-00-00.pem";
    write(dated.substring(1), certificate(nodeName));
    try {
      Files.deleteIfExists(root.resolve(CERTIFICATE));
      Files.createSymbolicLink(root.resolve(CERTIFICATE), Path.of(dated));
      return this;
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }

  /** A node's client certificate and key, in PEM. */
  public static String certificate(String nodeName) {
    var credential =
        CertificateAuthority.create().client("system:node:" + nodeName, "system:nodes");
    return credential.certificate() + credential.key();
  }

  /**
   * Every file and folder, with each file's identity, time and content: equal only if nothing was
   * written.
   */
  public Map<String, String> snapshot() {
    Map<String, String> entries = new TreeMap<>();
    try (Stream<Path> all = Files.walk(root)) {
      for (Path entry : all.toList()) {
        var attributes =
            Files.readAttributes(entry, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
        String content =
            attributes.isRegularFile() ? new String(Files.readAllBytes(entry), UTF_8) : "";
        entries.put(
            root.relativize(entry).toString(),
            attributes.fileKey() + " " + attributes.lastModifiedTime() + "\n" + content);
      }
      return entries;
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }

  /** What kubeadm's unit would give kubelet beyond its stock arguments. */
  public List<String> kubeletArguments() {
    return KubeadmUnit.arguments(root).stream()
        .filter(word -> !word.matches("--((bootstrap-)?kubeconfig|config)=.*"))
        .toList();
  }

  public FakeHost dmi(String field, String value) {
    return write("sys/class/dmi/id/" + field, value + "\n");
  }

  public FakeHost hostName(String name) {
    return write("proc/sys/kernel/hostname", name + "\n");
  }

  /** A folder where the config drive's device would be. */
  public FakeHost configDrive(String metaData) {
    return write("dev/disk/by-label/config-2/openstack/latest/meta_data.json", metaData);
  }

  public FakeHost write(String path, String content) {
    try {
      Files.createDirectories(root.resolve(path).getParent());
      Files.writeString(root.resolve(path), content);
      return this;
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }

  public String read(String path) {
    try {
      return Files.readString(root.resolve(path));
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }
}
