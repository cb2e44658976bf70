package dev.holdfast.walk.web;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ChangesTest {
  private final Changes changes =
      new Changes(
          """
          --- a/web/app.js
          +++ b/web/app.js
          @@ -2 +2 @@
          -  return price;
          +  return price * 2;
          """);

  @Test
  void findsAChangedLineByNumberInItsOwnFile() {
    assertThat(changes.offsetsIn("/static/app.js", "ab\ncd\nef").toString()).isEqualTo("{3, 4}");
  }

  @Test
  void findsItByTextInABundle() {
    assertThat(changes.offsetsIn("/bundle.js", "f(){ return price * 2; }").toString())
        .isEqualTo("{5}");
  }
}
