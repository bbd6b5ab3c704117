package dev.nameplate.cluster.build;

import com.oracle.svm.core.annotate.Substitute;
import com.oracle.svm.core.annotate.TargetClass;
import io.fabric8.kubernetes.api.builder.BaseFluent;
import io.fabric8.kubernetes.api.builder.VisitableBuilder;
import io.fabric8.kubernetes.api.model.KubernetesListFluent;

/**
 * In a binary, only the default branch of a switch that names every built-in kind, and so would
 * bring back the models that {@link UnusedModels} leaves out.
 */
@TargetClass(KubernetesListFluent.class)
final class ListItemBuilder {
  private ListItemBuilder() {}

  @Substitute
  static VisitableBuilder<?, ?> builder(Object item) {
    return BaseFluent.builderOf(item);
  }
}
