package dev.holdfast.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A module with only JUnit and Mockito gets tests that assert the content of arguments. */
class PlainMockitoIT {
  private static final String POM =
      """
      <project>
        <modelVersion>4.0.0</modelVersion>
        <groupId>shop</groupId><artifactId>plain</artifactId><version>1</version>
        <properties><maven.compiler.release>8</maven.compiler.release></properties>
        <dependencies>
          <dependency><groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId><version>5.14.4</version><scope>test</scope></dependency>
          <dependency><groupId>org.mockito</groupId><artifactId>mockito-core</artifactId><version>4.11.0</version><scope>test</scope></dependency>
        </dependencies>
        <build><plugins>
          <plugin><artifactId>maven-resources-plugin</artifactId><version>3.5.0</version></plugin>
          <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.16.0</version></plugin>
          <plugin><artifactId>maven-surefire-plugin</artifactId><version>3.5.6</version></plugin>
        </plugins></build>
      </project>
      """;

  private static final String MODEL =
      """
      package model;
      import java.util.*;
      public class Model {
        protected abstract static class GeneratedCriteria {
          private final List<Object> values = new ArrayList<>();
          public List<Object> getValues() { return values; }
        }
        public static class Criteria extends GeneratedCriteria {}
        public static class Order { public Long id; public String state; public Map<String, Integer> tags; }
        public interface Store { int count(Criteria criteria); int insert(Order order); void update(Order order); }
      }
      """;

  private static final String SERVICE =
      """
      package shop;
      import java.util.*;
      import model.Model.*;
      public class Orders {
        public static int countOpen(Store store) {
          Criteria criteria = new Criteria();
          criteria.getValues().add(Arrays.asList(1, 2));
          return store.count(criteria);
        }
        public static String placeOrder(Store store) {
          Order order = new Order();
          order.state = "NEW";
          store.insert(order);
          order.state = "SENT";
          return order.id + order.state;
        }
        public static void tagOrder(Store store) {
          Order order = new Order();
          order.tags = Collections.singletonMap("gift", 3);
          store.update(order);
        }
      }
      """;

  private static final String MAIN =
      """
      package app;
      import model.Model.*;
      public class Main {
        public static void main(String[] arguments) {
          Store store = (Store) java.lang.reflect.Proxy.newProxyInstance(
              Main.class.getClassLoader(), new Class<?>[] {Store.class}, (proxy, method, values) -> 4);
          shop.Orders.countOpen(store);
          shop.Orders.placeOrder(store);
          shop.Orders.tagOrder(store);
        }
      }
      """;

  @Test
  void changedCriteriaAndSavedFieldsFailTheirTests(@TempDir Path directory) throws IOException {
    Workspace workspace = new Workspace(directory);
    Map<String, String> sources =
        Map.of("model/Model.java", MODEL, "shop/Orders.java", SERVICE, "app/Main.java", MAIN);
    UserProject project = new UserProject(directory).write("pom.xml", POM);
    sources.forEach((name, text) -> project.write("src/main/java/" + name, text));
    workspace.compile("target/classes", sources);

    Cli.Result recorded =
        Cli.run(
            BuildsIT.withMaven(
                workspace.command(
                    "record --include shop --no-variations --no-new-dependencies --jobs 1"
                        + " -- java -cp target/classes app.Main")));

    assertThat(workspace.testsOnOneLine())
        .as(recorded.err())
        .contains("argThat(")
        .doesNotContain("dev.holdfast");
    String changedService =
        SERVICE.replace("(1, 2)", "(1, 3)").replace("NEW", "OLD").replace("gift", "rush");
    String changed =
        workspace
            .compile(
                "changed", Map.of("model/Model.java", MODEL, "shop/Orders.java", changedService))
            .toString();
    List<String> results =
        WrittenTests.compile(workspace, "shop", changed).run(Workspace.JDK, changed);
    assertThat(results)
        .anyMatch(line -> line.startsWith("FAILED countOpen"))
        .anyMatch(line -> line.startsWith("FAILED placeOrder"))
        .anyMatch(line -> line.startsWith("FAILED tagOrder"));
  }
}
