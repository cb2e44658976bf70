package dev.holdfast.worker.scenario;

import dev.holdfast.worker.source.Expr;
import dev.holdfast.worker.source.Syntax;
import java.lang.reflect.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A Mockito mock that stands in for a collaborator. */
public final class NewStub extends Op {
  public final Class<?> stubbed;

  private final boolean copiesArguments;

  public NewStub(Class<?> stubbed) {
    this(stubbed, false);
  }

  /** With {@code copiesArguments}, checks can match arguments as they were sent. */
  public NewStub(Class<?> stubbed, boolean copiesArguments) {
    this.stubbed = stubbed;
    this.copiesArguments = copiesArguments;
  }

  @Override
  public Type type() {
    return stubbed;
  }

  @Override
  public Nature nature() {
    return Nature.INERT;
  }

  @Override
  public Object apply(@Nullable Object[] inputs, Run run) {
    return Stubs.create(
        stubbed,
        call -> {
          run.stubCalls.add(call);
          if (copiesArguments) {
            call.copyArguments();
          }
        });
  }

  @Override
  public Expr spell(List<Expr> inputs, Syntax syntax) {
    String settings = copiesArguments ? ", " + syntax.importSent("copyingArguments") + "()" : "";
    return new Expr(
        syntax.mockito("mock") + "(" + syntax.name(stubbed) + ".class" + settings + ")", stubbed);
  }
}
