package dev.holdfast.core.facts;

import dev.holdfast.core.write.Conflict;
import dev.holdfast.worker.protocol.DropReason;
import java.util.List;
import java.util.Map;

/**
 * What one run of record, generate or explore learned.
 *
 * @param time when it ended, in epoch milliseconds
 * @param checksums of the included classes as they were, by binary name
 * @param testFolder the root of the tests' sources
 * @param reachedByProgram the slots that a recorded run reached
 */
public record TestFacts(
    long time,
    List<String> classPath,
    String rules,
    Map<String, Long> checksums,
    String testFolder,
    List<Test> tests,
    Ids reachedByProgram,
    List<Call> calls,
    List<Drop> drops,
    List<Conflict> conflicts) {

  /**
   * A test that was written, or was there already.
   *
   * @param id Class#method of the test
   * @param weak whether it asserts only that there is a result, or no exception
   * @param slots the methods and branches that it reaches
   * @param goals among them, the mutants that make it fail
   * @param exceptionFree whether its run is known to have thrown and caught nothing
   * @param checksum of its body, from {@code TestChecksums}; 0 in the facts of release 0.2
   */
  public record Test(
      String id, boolean weak, Ids slots, Ids goals, boolean exceptionFree, long checksum) {
    public Test withChecksum(long checksum) {
      return new Test(id, weak, slots, goals, exceptionFree, checksum);
    }
  }

  /**
   * A real call, with its secrets replaced.
   *
   * @param method Class#method and its descriptor
   * @param types of the arguments, as they were at run time
   */
  public record Call(String method, List<String> arguments, List<String> types, String outcome) {}

  /** A call of Class#method that gave no test. */
  public record Drop(DropReason reason, String method, String detail) {}
}
