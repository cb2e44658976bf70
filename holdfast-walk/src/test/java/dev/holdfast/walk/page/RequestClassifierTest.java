package dev.holdfast.walk.page;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RequestClassifierTest {
  @Test
  void recognizesDestructiveUrls() {
    assertThat(
            List.of(
                "/items/3/delete",
                "/deleteUser?id=3",
                "/user_remove.php",
                "/delete.html?id=3",
                "/cart/clear",
                "/admin/drop-table",
                "/index.php?action=delete&id=3",
                "/?del=3",
                "/items/3?_method=PUT"))
        .allMatch(target -> RequestClassifier.isDestructiveTarget(target, "/"));
  }

  @Test
  void acceptsHarmlessUrls() {
    assertThat(
            List.of(
                "/icons/delete.svg",
                "/reset.css?v=2",
                "/help/delete.html",
                "/search?q=delete",
                "/items?deleted=true",
                "/docs/how-to-delete-a-branch",
                "/components/drop-down",
                "/remove-background/api/list",
                "/items?_method=get"))
        .noneMatch(target -> RequestClassifier.isDestructiveTarget(target, "/remove-background/"));
  }

  @Test
  void recognizesDestructiveLabels() {
    assertThat(List.of("Delete", "[remove]", "Yes, delete all my data", "\uD83D\uDDD1"))
        .allMatch(RequestClassifier::isDestructiveLabel);
    assertThat(List.of("Deleted items", "Remove filter", "Delete a branch in your own fork", ""))
        .noneMatch(RequestClassifier::isDestructiveLabel);
  }

  @Test
  void readsTheMethodAndItsOverrides() {
    assertThat(RequestClassifier.hasUnsafeMethod("HEAD", Map.of("Accept", "*/*"))).isFalse();
    assertThat(RequestClassifier.hasUnsafeMethod("PROPPATCH", Map.of())).isTrue();
    assertThat(RequestClassifier.hasUnsafeMethod("GET", Map.of("X-HTTP-Method-Override", "DELETE")))
        .isTrue();
  }
}
