import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class CartTest {
  private static int tries;

  @Test
  void adds() {
    System.out.println("\0 <not xml> ]]>");
  }

  @Test
  void totals() {
    assertEquals("€12", "€11");
  }

  @Test
  void stores() {
    throw new IllegalStateException("no database");
  }

  @Test
  @Disabled("no carrier")
  void ships() {}

  @Test
  void passesTheSecondTime() {
    assertEquals(2, ++tries);
  }

  @Nested
  class WhenEmpty {
    @Test
    void costsNothing() {}
  }
}
