package dev.holdfast.cli;

import static com.tngtech.archunit.base.DescribedPredicate.alwaysTrue;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.holdfast.runtime.ValueWriter;
import dev.holdfast.worker.trace.ProgramLoader;
import java.util.List;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  /** A part may use only parts in earlier rows. */
  private static final List<List<String>> ROWS =
      List.of(
          List.of("runtime", "probe"),
          List.of("agent"),
          List.of("worker"),
          List.of("explore", "checkworker"),
          List.of("suite"),
          List.of("core"),
          List.of("check", "golden", "walk", "report"),
          List.of("cli"));

  private static final JavaClasses MAIN =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .withImportOption(location -> !location.contains("/shaded/"))
          .importPackages("dev.holdfast");

  @Test
  void partsUseOnlyEarlierRows() {
    assertThat(MAIN.stream().filter(type -> rowOf(type) < 0)).as("in no row").isEmpty();
    assertThat(
            MAIN.stream()
                .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                .filter(use -> pointsTheWrongWay(use.getOriginClass(), use.getTargetClass())))
        .isEmpty();
  }

  @Test
  void packagesHaveNoCycles() {
    slices()
        .matching("dev.holdfast.(**)")
        .should()
        .beFreeOfCycles()
        // Users implement this interface, so it stands beside the rest of the runtime's API.
        .ignoreDependency(alwaysTrue(), belongToAnyOf(ValueWriter.class))
        .check(MAIN);
  }

  @Test
  void everyPackageIsNullMarked() {
    assertThat(MAIN.stream().map(JavaClass::getPackage).distinct())
        .allMatch(each -> each.isAnnotatedWith(NullMarked.class));
  }

  @Test
  void theControllerNeverLoadsTheProgram() {
    noClasses()
        .that()
        .resideOutsideOfPackages("..worker..", "..checkworker..", "..explore..")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(ProgramLoader.class)
        .check(MAIN);
  }

  private static boolean pointsTheWrongWay(JavaClass from, JavaClass to) {
    return !partOf(from).equals(partOf(to)) && rowOf(to) >= rowOf(from);
  }

  private static int rowOf(JavaClass type) {
    return ROWS.stream()
        .filter(row -> row.contains(partOf(type)))
        .findFirst()
        .map(ROWS::indexOf)
        .orElse(-1);
  }

  private static String partOf(JavaClass type) {
    String name = type.getPackageName();
    return name.startsWith("dev.holdfast.") ? name.split("\\.")[2] : "";
  }
}
