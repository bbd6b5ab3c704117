package dev.nameplate.core.identity;

import dev.nameplate.core.node.HardwareUuid;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Everything that was observed on a machine.
 *
 * @param heldFor the instance ID that a recorded verdict holds kubelet back for
 */
public record Machine(
    Sighting sighting,
    String hostName,
    @Nullable HardwareUuid hardware,
    List<NodeIps.Local> localAddresses,
    KubeletSetup kubelet,
    @Nullable Enrolment enrolment,
    @Nullable Pin pin,
    @Nullable String heldFor) {}
