@org.jspecify.annotations.NullMarked
module stock {
  requires org.jspecify;
  exports stock;
}
