package dev.holdfast.runtime.state;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class FieldsTest {
  static final class Account {
    static final Object LOCK = new Object();
    final int id = 1;
  }

  @Test
  void namesTheJvmOptionOnlyForAFinalInstanceField() throws NoSuchFieldException {
    assertThat(Fields.explainDenial(Account.class.getDeclaredField("id")))
        .contains("Account.id", "--enable-final-field-mutation=ALL-UNNAMED");
    assertThat(Fields.explainDenial(Account.class.getDeclaredField("LOCK")))
        .endsWith("Account.LOCK");
  }
}
