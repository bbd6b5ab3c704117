package dev.nameplate.e2e.cli;

import static io.restassured.RestAssured.given;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nameplate.testbed.Command;
import dev.nameplate.testbed.Daemon;
import dev.nameplate.testbed.Scratch;
import io.restassured.path.json.JsonPath;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;

/** Headless Chromium, driven over the WebDriver protocol. */
final class Browser implements AutoCloseable {
  private static final String ELEMENT = "element-6066-11e4-a52e-4f735466cecf";

  private final Daemon driver;
  private String url;

  Browser() {
    int port = Scratch.freePort();
    url = "http://127.0.0.1:" + port;
    driver =
        Command.of("chromedriver", "--port=" + port)
            .start(Scratch.folder("browser").resolve("log"))
            .waitUntil("listening", () -> given().get(url + "/status").statusCode() == 200);
    List<String> flags =
        List.of(
            "--headless",
            "--no-sandbox",
            "--disable-dev-shm-usage",
            "--disable-background-networking",
            "--window-size=1280,1500");
    url +=
        "/session/"
            + post(
                    "/session",
                    Map.of(
                        "capabilities",
                        Map.of(
                            "alwaysMatch",
                            Map.of(
                                "goog:chromeOptions",
                                Map.of("args", flags),
                                "goog:loggingPrefs",
                                Map.of("browser", "ALL")))))
                .getString("value.sessionId");
  }

  void open(Path file) {
    post("/url", Map.of("url", file.toUri().toString()));
  }

  /** The text of each matching element that a reader can see. */
  List<String> visible(String selector) {
    return post(
            "/execute/sync",
            Map.of(
                "script",
                "return [...document.querySelectorAll(arguments[0])].filter(e =>"
                    + " e.checkVisibility()).map(e => e.textContent)",
                "args",
                List.of(selector)))
        .getList("value");
  }

  void click(String selector) {
    post(element(selector) + "/click", Map.of());
  }

  /** Selects all, and types over it. */
  void type(String selector, String text) {
    post(element(selector) + "/value", Map.of("text", "\ue009a\ue000\ue003" + text));
  }

  /** Script errors and refusals of the content security policy. */
  List<Object> console() {
    return post("/se/log", Map.of("type", "browser")).getList("value");
  }

  void screenshot(Path file) throws IOException {
    Files.createDirectories(file.getParent());
    Files.write(
        file,
        Base64.getDecoder().decode(given().get(url + "/screenshot").jsonPath().getString("value")));
  }

  private String element(String selector) {
    return "/element/"
        + post("/element", Map.of("using", "css selector", "value", selector))
            .getMap("value")
            .get(ELEMENT);
  }

  private JsonPath post(String path, Map<String, ?> body) {
    var response = given().contentType("application/json").body(body).post(url + path);
    assertThat(response.statusCode()).as(response.asString()).isEqualTo(200);
    return response.jsonPath();
  }

  @Override
  public void close() {
    try (driver) {
      given().delete(url);
    }
  }
}
