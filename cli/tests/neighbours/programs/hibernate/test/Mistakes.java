package app;

public class Mistakes {
  public static void main(String[] arguments) {
    try (var database = Main.open()) {
      database.runInTransaction(entities -> entities.createNativeQuery("insert into Book (id) values (7)").executeUpdate());
      Mistake.make(() -> database.callInTransaction(entities -> entities.find(Main.Book.class, 7).getAuthor()));
    }
  }
}
