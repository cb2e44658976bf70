package dev.holdfast.worker.trace;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

class MachineProbesTest {
  @ParameterizedTest
  @CsvSource({
    "FutureTask, run, useFuture run",
    "CompletableFuture, thenApply, useFuture thenApply",
    "ExecutorService, submit, useFuture submit",
    "ConcurrentHashMap, get, get"
  })
  void reportsCallsThatCatchExceptions(String owner, String name, String expectedCalls) {
    MethodNode method = new MethodNode();
    method.visitMethodInsn(
        Opcodes.INVOKEVIRTUAL, "java/util/concurrent/" + owner, name, "()V", false);

    MachineProbes.add(method, method.instructions.toArray());

    assertThat(
            Arrays.stream(method.instructions.toArray()).map(call -> ((MethodInsnNode) call).name))
        .containsExactly(expectedCalls.split(" "));
  }
}
