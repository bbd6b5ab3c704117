package dev.nameplate.testbed;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;

/** How a program ended. */
public record Result(int status, String stdout, String stderr) {
  /** This result, if the status is 0. */
  public Result orThrow() {
    if (status != 0) {
      throw new IllegalStateException("exit status " + status + "\n" + stdout + stderr);
    }
    return this;
  }

  public JsonNode json() {
    try {
      return new ObjectMapper().readTree(stdout);
    } catch (JsonProcessingException e) {
      throw new IllegalStateException("stdout is not JSON: " + this, e);
    }
  }
}
