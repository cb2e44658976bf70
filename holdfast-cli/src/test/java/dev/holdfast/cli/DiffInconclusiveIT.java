package dev.holdfast.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.core.workers.Jvm;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Changes outside method bodies, and the changes that no call reaches. */
class DiffInconclusiveIT {
  @TempDir Path directory;

  @Test
  void reportsChangedAddedAndRemovedResources() throws IOException {
    TwoBuilds builds =
        new TwoBuilds(directory)
            .write(
                "shop/tax.properties",
                "rate=<<19 ==> 25>>\ndb.password=<<hunter2-Old-91 ==> hunter2-New-92>>\n")
            .write("shop/banner.txt", "<<Sale ==> >>")
            .write("META-INF/services/java.lang.CharSequence", "<< ==> java.lang.StringBuilder>>")
            .write("META-INF/services/shop.Fees$Plugin", "<< ==> shop.Fees$Extra>>")
            .write(
                "shop/Fees.java",
                """
        package shop;
        import java.util.*;

        public class Fees {
          public interface Plugin {}
          public static class Extra implements Plugin {}
          private static final ResourceBundle TAX = ResourceBundle.getBundle("shop.tax");
          public static String lookUp(String key) { return TAX.getString(key); }
          public static int logIn(String password) { return password.equals("hunter2-Admin") ? <<1 ==> 2>> : 0; }
          public static boolean hasBanner() { return Fees.class.getResource("banner.txt") != null; }
          public static long countPlugins() { return ServiceLoader.load(Plugin.class).stream().count(); }
        }
        """)
            .compile();

    Cli.Result result = builds.runDiff("--steps=200");

    assertThat(result.status()).as(result.err()).isEqualTo(1);
    assertThat(result.out())
        .contains("Fees.lookUp(\"rate\")\n  old: \"19\"\n  new: \"25\"\n")
        .contains("Fees.logIn(\"xxxxxx1-")
        .contains("Fees.hasBanner()\n  old: true\n  new: false\n")
        .contains("Fees.countPlugins()\n  old: 0L\n  new: 1L\n")
        .contains("no call read:\n  META-INF/services/java.lang.CharSequence\n    old: (absent)\n")
        .doesNotContain("hunter2");
    assertThat(builds.readJson().toString()).doesNotContain("hunter2");
  }

  @Test
  void unreadResourceAloneIsInconclusive() throws IOException {
    Cli.Result result =
        new TwoBuilds(directory)
            .write("db/schema.sql", "create table t (id <<int ==> bigint>>);")
            .write("shop/Cart.java", "package shop; public class Cart {}")
            .compile()
            .runDiff();

    assertThat(result.out())
        .contains(
            "db/schema.sql\n    old: create table t (id int);\n    new: create table t (id bigint);\n");
    assertThat(result.status()).isEqualTo(4);
  }

  @Test
  void changedAnnotationAloneIsInconclusive() throws IOException {
    TwoBuilds builds =
        new TwoBuilds(directory)
            .write(
                "shop/Cart.java",
                """
        package shop;

        public class Cart {
          public @interface Role { String value(); }
          @Role(<<"admin" ==> "guest">>) public void clear() {}
        }
        """)
            .compile();

    Cli.Result result = builds.runDiff();

    assertThat(result.out())
        .contains(
            "shop.Cart#clear()\n    old: @shop.Cart$Role(value=\"admin\")\n    new: @shop.Cart$Role(value=\"guest\")\n");
    assertThat(builds.readJson().at("/annotations/0/new").asText()).contains("guest");
    assertThat(result.status()).isEqualTo(4);
  }

  @Test
  void unreachedChangesAreInconclusive() throws IOException {
    TwoBuilds builds =
        new TwoBuilds(directory)
            .write(
                "shop/Vault.java",
                """
        package shop;

        public class Vault {
          public static int body(String key) {
            if (key.length() < 0) {
              return <<1 ==> 2>>;
            }
            return 0;
          }
          public static int condition(String key) {
            return key.length() == <<-1 ==> -2>> ? 1 : 0;
          }
          public static int removed(int key) {
            <<if ((key & 1) > 1) { return 1; } ==> >>
            return 0;
          }
          public static int hidden(int cents) {
            int fee = cents * <<2 ==> 3>>;
            if (cents > 0) { cents--; }
            return System.getProperties().getOrDefault("absent", null).hashCode() + fee;
          }
          public static Object infinite() { return java.util.stream.Stream.iterate(0, n -> n + 1).limit(<<900_000 ==> 900_001>>); }
          public Object opaque() { return new java.util.concurrent.Semaphore(<<1 ==> 2>>); }
          public void handOver(Pool pool) { pool.use(new java.util.concurrent.Semaphore(<<1 ==> 2>>)); }
          public interface Pool { void use(Object permits); void close(); }
        }
        """)
            .compile();

    Cli.Result result = builds.runDiff("--steps=200");

    assertThat(result.out())
        .contains("shop.Vault#body(String), line 6 of the new build and line 6 of the old build\n")
        .contains("shop.Vault#condition(String), line 11 of the new build")
        .contains("shop.Vault#removed(int), line 14 of the old build\n")
        .contains("shop.Vault#infinite(), line 22", "shop.Vault#opaque(), line 23")
        .containsPattern("shop.Vault#handOver\\(.*line 24")
        .contains("shop.Vault#hidden(int), line 18 of the new build");
    assertThat(result.status()).isEqualTo(4);
  }

  @Test
  void reportsLibraryThatOneBuildLacks() throws IOException {
    TwoBuilds builds =
        new TwoBuilds(directory)
            .write(
                "lib/Text.java",
                "package lib; public class Text { public static int one() { return 1; } }")
            .write(
                "shop/Cart.java",
                "package shop; public class Cart { public static int size() { return lib.Text.one(); } }")
            .compile();
    Files.delete(directory.resolve("new/lib/Text.class"));

    Cli.Result result = builds.runDiff("--steps=20", "--include=shop");

    assertThat(result.out())
        .contains("Cart.size()\n  old: 1\n  new: throws NoClassDefFoundError\n");
    assertThat(result.status()).isEqualTo(1);
  }

  @Test
  void readsMultiReleaseJarForTheJdkOfEachSide() throws IOException {
    Jvm jvm =
        Workspace.otherJdks()
            .map(Jvm::of)
            .filter(other -> other.feature() > Jvm.current().feature())
            .findFirst()
            .orElse(Jvm.current());
    new TwoBuilds(directory)
        .write(
            "shop/Fee.java",
            "package shop; public class Fee { public static int get() { return <<2 ==> 3>>; } }")
        .compile();
    for (String build : List.of("old", "new")) {
      Manifest manifest =
          new Manifest(
              new ByteArrayInputStream(
                  "Manifest-Version: 1.0\nMulti-Release: true\n".getBytes(StandardCharsets.UTF_8)));
      try (JarOutputStream jar =
          new JarOutputStream(Files.newOutputStream(directory.resolve(build + ".jar")), manifest)) {
        jar.putNextEntry(new JarEntry("shop/Fee.class"));
        Files.copy(directory.resolve("old/shop/Fee.class"), jar);
        jar.putNextEntry(new JarEntry("META-INF/versions/" + jvm.feature() + "/shop/Fee.class"));
        Files.copy(directory.resolve(build + "/shop/Fee.class"), jar);
      }
    }

    Cli.Result result =
        Cli.run(
            directory,
            "diff",
            "--old=old.jar",
            "--new=new.jar",
            "--steps=20",
            "--old-java=" + jvm.home(),
            "--new-java=" + jvm.home());

    assertThat(result.out()).contains("Fee.get()\n  old: 2\n  new: 3\n");
    assertThat(result.status()).isEqualTo(1);
  }
}
