package dev.nameplate.core.keys;

import dev.nameplate.core.cluster.Machine;
import dev.nameplate.core.cluster.MachineSet;
import dev.nameplate.core.cluster.ObjectId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Our record on a MachineSet: the last template seen, and its edits that some Machine still lacks.
 * It is written before any Machine is, so an edit that is cut short or overtaken is still finished.
 *
 * @param superseded for each edited key, the values that earlier templates gave it
 */
public record CarriedTemplate(Map<Key, String> template, Map<Key, Set<String>> superseded) {
  /** The record for the set as it is now. The first template seen is the baseline. */
  public static CarriedTemplate of(MachineSet set) {
    Map<Key, String> template = set.template().entries();
    CarriedTemplate before = set.carried();
    if (before == null) {
      return new CarriedTemplate(template, Map.of());
    }
    Map<Key, Set<String>> superseded = new TreeMap<>(before.superseded);
    Set<Key> keys = new TreeSet<>(template.keySet());
    keys.addAll(before.template.keySet());
    for (Key key : keys) {
      String old = before.template.get(key);
      if (!Objects.equals(old, template.get(key))) {
        Set<String> values = new TreeSet<>(superseded.getOrDefault(key, Set.of()));
        if (old != null) {
          values.add(old);
        }
        superseded.put(key, values);
      }
    }
    return new CarriedTemplate(template, superseded);
  }

  /** The three-way merge: a Machine follows an edit unless it has a value of its own. */
  public List<Edit> editsFor(Machine machine, ObjectId set) {
    List<Edit> edits = new ArrayList<>();
    new TreeMap<>(superseded)
        .forEach(
            (key, earlier) -> {
              String has = machine.declared().get(key);
              String wanted = template.get(key);
              // nodelink fails on all of a Machine's keys when one is illegal.
              if (!Objects.equals(has, wanted)
                  && (has == null || earlier.contains(has))
                  && (wanted == null || key.accepts(wanted))) {
                edits.add(new Edit(key, has, wanted, set));
              }
            });
    return edits;
  }

  /** What the template has and the Machine would still lack after our edits. */
  public List<Edit> driftOf(Machine machine, ObjectId set) {
    Keys merged = machine.declared().after(editsFor(machine, set));
    List<Edit> drift = new ArrayList<>();
    new TreeMap<>(template)
        .forEach(
            (key, wanted) -> {
              if (!wanted.equals(merged.get(key)) && key.accepts(wanted)) {
                drift.add(new Edit(key, merged.get(key), wanted, set, true));
              }
            });
    return drift;
  }

  /** Forgets the edits that every Machine has. */
  public CarriedTemplate settled(List<Machine> machines, ObjectId set) {
    if (superseded.isEmpty()) {
      return this;
    }
    // An illegal value is not carried, and its correction must still know the values before it.
    Map<Key, Set<String>> open = new TreeMap<>(superseded);
    open.keySet().removeIf(key -> !template.containsKey(key) || key.accepts(template.get(key)));
    for (Machine machine : machines) {
      for (Edit edit : editsFor(machine, set)) {
        open.put(edit.key(), superseded.getOrDefault(edit.key(), Set.of()));
      }
    }
    return new CarriedTemplate(template, open);
  }
}
