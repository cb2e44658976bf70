package dev.holdfast.core.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.agent.rules.Rules;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeclarationChangesTest {
  private static final String ANNOTATIONS =
      """
      import java.lang.annotation.*;
      @Retention(RetentionPolicy.RUNTIME) @interface Tag { int value() default 0; }
      @Target(ElementType.TYPE_USE) @interface Email {}
      @interface Nullable {}
      @interface Generated { String date(); }
      """;

  @TempDir Path directory;

  @Test
  void listsChangedAnnotationsOfEveryKindOfDeclaration() throws IOException {
    BuildPair builds =
        new BuildPair(directory)
            .add(
                "jakarta/validation/NotNull.java",
                "package jakarta.validation; public @interface NotNull {}")
            .add(
                "shop/Cart.java",
                "package shop;"
                    + ANNOTATIONS
                    + """
            @Tag(<<1 ==> 2>>) public class Cart {
              <<@Tag ==> >> private int total;
              java.util.List< << ==> @Email>> String> mails;
              void add(int count, << ==> @jakarta.validation.NotNull>> String name) {}
              << ==> @Tag void onStart() {}>>
            }
            record Line(<<@Tag ==> >> int count) {}
            @interface Retry { int times() default <<3 ==> 5>>; }
            """)
            .add("shop/package-info.java", "@Tag(<<1 ==> 2>>) package shop;");

    assertThat(describe(compare(builds).annotations))
        .contains(
            "shop.Cart: @shop.Tag(value=1) => @shop.Tag(value=2)",
            "shop.Cart#total: @shop.Tag => none",
            "shop.Cart#mails: none => @shop.Email (at type path 0;)",
            "shop.Cart#add(int, String), parameter 1: none => @jakarta.validation.NotNull",
            "shop.Cart#onStart(): none => @shop.Tag",
            "shop.Line, component count: @shop.Tag => none",
            "shop.Retry#times(): default 3 => default 5",
            "package shop: @shop.Tag(value=1) => @shop.Tag(value=2)");
  }

  @Test
  void listsChangedDeclarationsAndRemovedApi() throws IOException {
    DeclarationChanges changes =
        compare(
            new BuildPair(directory)
                .add(
                    "shop/Cart.java",
                    """
        package shop;
        public class Cart <<implements java.io.Serializable ==> >> {
          public enum Tier { <<PLAIN, GOLD ==> GOLD, PLAIN>> }
          private <<volatile ==> >> boolean open;
          <<public int size; ==> >>
          public <<synchronized ==> >> void add() {}
          <<public ==> >> void clear() {}
          <<protected void reset() {} ==> >>
          <<public interface Marker {} ==> >>
        }
        """));

    assertThat(describe(changes.declarations))
        .containsExactlyInAnyOrder(
            "shop.Cart, supertypes: java.io.Serializable => none",
            "shop.Cart$Tier, enum constants: PLAIN, GOLD => GOLD, PLAIN",
            "shop.Cart#open: private volatile => private",
            "shop.Cart#add(): synchronized => not synchronized",
            "shop.Cart#clear(): public => none");
    assertThat(changes.removed)
        .containsExactly("shop.Cart#reset()", "shop.Cart#size", "shop.Cart$Marker");
  }

  @Test
  void ignoresRefactoringsAndCompileOnlyAnnotations() throws IOException {
    DeclarationChanges changes =
        compare(
            new BuildPair(directory)
                .add(
                    "shop/Cart.java",
                    "package shop;"
                        + ANNOTATIONS
                        + """
        << ==> class Base {}>>
        @Generated(date = <<"Monday" ==> "Tuesday">>)
        public class Cart << ==> extends Base>> {
          @Tag private int <<total ==> sum>>;
          private << ==> final>> int limit = 1;
          << ==> @Deprecated @Nullable @Override @SuppressWarnings("all")>>
          public String toString() { return ""; }
          <<public synchronized void add() {} ==> public void add() { synchronized (this) {} }>>
          << ==> public void added() {}>>
        }
        """));

    assertThat(changes.annotations).isEmpty();
    assertThat(changes.declarations).isEmpty();
    assertThat(changes.removed).isEmpty();
  }

  private static DeclarationChanges compare(BuildPair builds) throws IOException {
    return new DeclarationChanges(
        builds.compare("old", "new"), Rules.builder().include("shop").build());
  }

  private static List<String> describe(List<ListedChange> changes) {
    return changes.stream()
        .map(change -> change.element() + ": " + change.before() + " => " + change.after())
        .toList();
  }
}
