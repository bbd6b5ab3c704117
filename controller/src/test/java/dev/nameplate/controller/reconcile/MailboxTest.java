package dev.nameplate.controller.reconcile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class MailboxTest {
  private static final Duration FOR_EVER = Duration.ofDays(1);
  private final Mailbox mailbox = new Mailbox();
  private final List<Integer> ran = new CopyOnWriteArrayList<>();

  @Test
  void aBatchIsDeliveredWholeAndInOrder() throws InterruptedException {
    Thread loop = waitingFor(3);

    mailbox.execute(() -> ran.add(1));
    mailbox.leave(() -> ran.add(2));
    mailbox.execute(() -> ran.add(3));
    loop.join(100);
    assertThat(ran).isEmpty();

    mailbox.execute(() -> ran.add(4));
    loop.join(60_000);
    assertThat(ran).containsExactly(1, 2, 3, 4);
  }

  @Test
  void aWakeUpOrTheEndOfPatienceDeliversLessThanABatch() throws InterruptedException {
    Thread loop = waitingFor(3);
    mailbox.execute(() -> ran.add(1));
    mailbox.wake();
    loop.join(60_000);
    assertThat(ran).containsExactly(1);

    mailbox.execute(() -> ran.add(2));
    mailbox.deliver(Duration.ZERO, 3);
    assertThat(ran).containsExactly(1, 2);
  }

  @Test
  @Timeout(60)
  void whatCameDuringALargerBatchIsNotSleptOn() throws InterruptedException {
    mailbox.deliver(Duration.ZERO, 3);
    mailbox.execute(() -> ran.add(1));

    mailbox.deliver(FOR_EVER, 1);

    assertThat(ran).containsExactly(1);
  }

  private Thread waitingFor(int batch) throws InterruptedException {
    Thread loop =
        new Thread(
            () ->
                assertThatCode(() -> mailbox.deliver(FOR_EVER, batch)).doesNotThrowAnyException());
    loop.setDaemon(true);
    loop.start();
    while (loop.getState() != Thread.State.TIMED_WAITING) {
      Thread.sleep(1);
    }
    return loop;
  }
}
