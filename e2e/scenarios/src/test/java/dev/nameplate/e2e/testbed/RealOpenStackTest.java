package dev.nameplate.e2e.testbed;

import static io.restassured.RestAssured.get;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nameplate.testbed.openstack.RealOpenStack;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("openstack")
class RealOpenStackTest {
  @Test
  void eachGuestSeesItsOwnMetadataAndARename() {
    RealOpenStack cloud = RealOpenStack.get();
    RealOpenStack.Server server = cloud.named("to-rename").get(0);

    cloud.rename(server, "renamed");

    var metadata = get(server.metadataUrl() + "/openstack/latest/meta_data.json").jsonPath();
    assertThat(metadata.getString("uuid")).isEqualTo(server.id());
    assertThat(metadata.getString("name")).isEqualTo("renamed");
  }
}
