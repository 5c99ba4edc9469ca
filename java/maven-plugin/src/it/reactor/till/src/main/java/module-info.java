@org.jspecify.annotations.NullMarked
module till {
  requires org.jspecify;
  requires stock;
}
