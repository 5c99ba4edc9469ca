package app;

import jakarta.persistence.*;
import java.time.Instant;
import java.util.*;
import org.hibernate.annotations.CreationTimestamp;
import org.jspecify.annotations.Nullable;

public class Main {
  @Entity(name = "Author")
  public static class Author {
    @Id @GeneratedValue private Long id;
    @Version private Integer version;
    @CreationTimestamp private Instant created;
    private String name;
    private @Nullable String title;
    @OneToMany(mappedBy = "author") private List<Book> books = new ArrayList<>();

    protected Author() {}

    Author(String name) {
      this.name = name;
    }

    public Long getId() {
      return id;
    }

    public String describe() {
      return title + " " + name + ", " + books.size() + " book, version " + version;
    }
  }

  @Entity(name = "Book")
  public static class Book {
    @Id private int id;
    @ManyToOne(fetch = FetchType.LAZY) private Author author;

    protected Book() {}

    Book(Author author) {
      this.author = author;
    }

    public Author getAuthor() {
      return author;
    }
  }

  static EntityManagerFactory open() {
    return new PersistenceConfiguration("library").managedClass(Author.class).managedClass(Book.class)
        .property(PersistenceConfiguration.JDBC_URL, "jdbc:h2:mem:library")
        .property(PersistenceConfiguration.SCHEMAGEN_DATABASE_ACTION, "create")
        .createEntityManagerFactory();
  }

  public static void main(String[] arguments) {
    try (var database = open()) {
      var ada = new Author("Ada");
      System.out.println("not saved: " + ada.getId());
      database.runInTransaction(entities -> List.of(ada, new Book(ada)).forEach(entities::persist));
      database.runInTransaction(entities -> {
        Author lazy = entities.find(Book.class, 0).getAuthor();
        System.out.println("proxy: " + (lazy.getClass() != Author.class) + ", " + lazy.describe());
      });
    }
  }
}
