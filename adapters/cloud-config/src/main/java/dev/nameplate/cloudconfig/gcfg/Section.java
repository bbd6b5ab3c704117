package dev.nameplate.cloudconfig.gcfg;

/** A section header. The subsection is empty where there is none, which gcfg treats alike. */
public record Section(String name, String subsection) {
  public static final Section GLOBAL = new Section("Global", "");

  /** What stands between the brackets. */
  @Override
  public String toString() {
    return subsection.isEmpty()
        ? name
        : name + " \"" + subsection.replace("\\", "\\\\").replace("\"", "\\\"") + "\"";
  }
}
