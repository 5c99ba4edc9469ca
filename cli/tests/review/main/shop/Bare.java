package shop;

class Bare {
  static void run() {}
}
