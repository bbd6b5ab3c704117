package dev.nameplate.inventory.ec2;

import com.oracle.svm.core.annotate.Substitute;
import com.oracle.svm.core.annotate.TargetClass;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.checksums.SdkChecksum;
import software.amazon.awssdk.checksums.spi.ChecksumAlgorithm;
import software.amazon.awssdk.http.auth.aws.signer.AwsV4aHttpSigner;

/**
 * Cuts the SDK's references to the optional AWS Common Runtime, which a native build would have to
 * link. Each method ends as it does on a JVM that lacks the library; EC2 and STS need none of them.
 */
@SuppressWarnings("DoNotCallSuggester")
final class WithoutCommonRuntime {
  private static final String ABSENT = "the AWS Common Runtime is not part of this program";

  private WithoutCommonRuntime() {}

  @TargetClass(className = "software.amazon.awssdk.checksums.internal.ChecksumProvider")
  static final class Checksums {
    private Checksums() {}

    @Substitute
    static @Nullable SdkChecksum createCrtCrc32C() {
      return null;
    }

    @Substitute
    static SdkChecksum crc64NvmeCrtImplementation() {
      throw new UnsupportedOperationException(ABSENT);
    }

    @Substitute
    static SdkChecksum crtXxHash(ChecksumAlgorithm algorithm) {
      throw new UnsupportedOperationException(ABSENT);
    }
  }

  @TargetClass(AwsV4aHttpSigner.class)
  static final class MultiRegionSigner {
    private MultiRegionSigner() {}

    @Substitute
    static AwsV4aHttpSigner create() {
      throw new UnsupportedOperationException(ABSENT);
    }
  }
}
