package dev.nameplate.e2e.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nameplate.testbed.Checkout;
import dev.nameplate.testbed.Programs;
import dev.nameplate.testbed.Result;
import dev.nameplate.testbed.Scratch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("browser")
class HtmlReportTest {
  private static final Path SCREENSHOTS = Checkout.file("target/screenshots");
  private static Browser browser;

  @TempDir Path folder;

  @BeforeAll
  static void startBrowser() {
    browser = new Browser();
  }

  @AfterAll
  static void stopBrowser() {
    browser.close();
  }

  @AfterEach
  void noScriptFailedAndNothingWasRefused() {
    assertThat(browser.console()).isEmpty();
  }

  @Test
  void aSmallReportShowsTheBrokenLinkFirst() throws IOException {
    open(cluster(4, index -> index == 2));
    browser.screenshot(SCREENSHOTS.resolve("small.png"));

    assertThat(browser.visible("#summary"))
        .containsExactly("4 Nodes and 4 Machines: 2 errors, 1 warning.");
    assertThat(browser.visible("th")).containsExactly("Machine", "MachineSet", "Node");
    assertThat(browser.visible(".chain td:last-child"))
        .containsExactly("infra-2", "infra-0", "infra-1", "infra-3");
    assertThat(browser.visible("td.broken")).containsExactly("infra-2", "infra-2");
    assertThat(browser.visible("td:nth-child(2):has(.wire.broken)"))
        .as("the wire into the Node")
        .hasSize(1);
    assertThat(browser.visible(".reason"))
        .singleElement()
        .asString()
        .contains("the Machine has no nodeRef");

    browser.click("#only-problems");
    assertThat(browser.visible(".chain")).hasSize(1);
    browser.type("#filter", "infra-3");
    assertThat(browser.visible(".finding, .chain")).isEmpty();
    assertThat(browser.visible("#range")).containsExactly("No machine matches.");
  }

  @Test
  void aLargeReportIsPagedAndFiltered() throws IOException {
    open(cluster(5000, index -> index % 10 == 7));
    browser.screenshot(SCREENSHOTS.resolve("large.png"));

    assertThat(browser.visible("#stages .broken")).containsExactly("500 broken", "500 broken");
    assertThat(browser.visible("body *")).hasSizeLessThan(1000);
    browser.click("#next");
    assertThat(browser.visible("#range").get(0)).startsWith("16 to 30 of 5,000");

    browser.type("#filter", "label-not-applied");
    assertThat(browser.visible(".finding code")).containsExactly("label-not-applied");
    assertThat(browser.visible("#range").get(0)).startsWith("1 to 15 of 500,");
    browser.click(".finding:not([hidden]) summary");
    assertThat(browser.visible("pre").get(0)).contains("Node/infra-4997");

    browser.type("#filter", "INFRA-4997");
    assertThat(browser.visible(".chain td:last-child")).containsExactly("infra-4997");
    assertThat(browser.visible(".finding")).hasSize(3);
  }

  @Test
  void clusterTextStaysText() {
    String markup = "</script><!--<script><img src=x onerror=alert(1)>&amp;{{links}}";
    open(
        "{\"apiVersion\": \"v1\", \"kind\": \"Node\", \"metadata\": {\"name\": \"%s\"}, \"spec\": {\"providerID\": \"%<s\"}}"
            .formatted(markup));

    assertThat(browser.visible(".box")).containsExactly(markup);
    assertThat(browser.visible(".finding li")).contains("Node/" + markup);
    assertThat(browser.visible("img")).isEmpty();
  }

  private void open(String dump) {
    Result report =
        Programs.command("nameplate", "audit", "-f", "-", "-o", "html").input(dump).run();
    assertThat(report.status()).as(report.stderr()).isEqualTo(1);
    browser.open(Scratch.write(folder.resolve("report.html"), report.stdout()));
  }

  private static String cluster(int size, Predicate<Integer> unlinked) {
    String role = "{\"node-role.kubernetes.io/infra\": \"\"}";
    StringBuilder dump =
        new StringBuilder(
            "{\"apiVersion\": \"machine.openshift.io/v1beta1\", \"kind\": \"MachineSet\","
                + " \"metadata\": {\"name\": \"infra\", \"namespace\": \"machines\"}}\n");
    for (int index = 0; index < size; index++) {
      String vm = "5c1e0a52-7b3d-4e19-9a60-%012d".formatted(index);
      boolean linked = !unlinked.test(index);
      dump.append(
          """
          {"apiVersion": "v1", "kind": "Node", "metadata": {"name": "infra-%d", "labels": %s},
           "spec": {"providerID": "%s"}, "status": {"nodeInfo": {"systemUUID": "%s"}}}
          {"apiVersion": "machine.openshift.io/v1beta1", "kind": "Machine",
           "metadata": {"name": "infra-%1$d", "namespace": "machines", "ownerReferences": [{"kind": "MachineSet", "name": "infra"}]},
           "spec": {"providerID": "ovirt://%4$s", "metadata": {"labels": %5$s}}, "status": {"nodeRef": {"name": "%6$s"}}}
          """
              .formatted(
                  index,
                  linked ? role : "{}",
                  linked ? "ovirt://" + vm : "",
                  vm,
                  role,
                  linked ? "infra-" + index : ""));
    }
    return dump.toString();
  }
}
