module shop {
  // requires java.sql;
  requires static org.jspecify;
  requires java.logging;

  exports shop;
}
