package dev.nameplate.cluster.dump;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.io.IOContext;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.util.regex.Pattern;

/** Tells JSON from YAML as kubectl does, and both from what people save in place of a dump. */
final class Syntax {
  private static final StreamReadConstraints CONSTRAINTS =
      StreamReadConstraints.builder().maxNestingDepth(Limits.NESTING).build();
  private static final JsonFactory JSON =
      JsonFactory.builder().streamReadConstraints(CONSTRAINTS).build();
  private static final Pattern TABLE = Pattern.compile("\\s*(NAME|NAMESPACE)\\s");
  private static final Pattern DESCRIPTION = Pattern.compile("\\s*Name: {2,}");
  static final String TABLE_FAULT =
      "it is kubectl's table, which lacks most fields; save it again with -o yaml or -o json";

  private Syntax() {}

  static JsonParser parser(DumpText text) throws IOException {
    BufferedReader reader = new BufferedReader(text);
    // Fills the buffer, which takes the text past its first line of content.
    reader.mark(1);
    reader.read();
    reader.reset();
    refuseOtherFormats(text.head());
    if (text.isJson()) {
      return JSON.createParser(reader);
    }
    return new YAMLFactory(YAMLFactory.builder().streamReadConstraints(CONSTRAINTS)) {
      @Override
      protected YAMLParser _createParser(Reader source, IOContext context) {
        return new AliasedYaml(context, source, text::charactersRead);
      }
    }.createParser(reader);
  }

  private static void refuseOtherFormats(String head) throws DumpFault {
    if (head.indexOf('\0') >= 0 || head.startsWith("\u001f") || head.startsWith("PK\u0003")) {
      throw new DumpFault(
          "it is an archive or other binary file; unpack it and give the folder, or save it as"
              + " UTF-8 text");
    }
    if (TABLE.matcher(head).lookingAt()) {
      throw new DumpFault(TABLE_FAULT);
    }
    if (DESCRIPTION.matcher(head).lookingAt()) {
      throw new DumpFault(
          "it is the output of 'kubectl describe'; save it again with 'kubectl get -o yaml'");
    }
  }
}
