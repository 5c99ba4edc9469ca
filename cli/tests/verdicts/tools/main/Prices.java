import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

@NullMarked
public interface Prices {
  @Nullable String find(String item);

  default @Nullable String offer() {
    return "none";
  }

  String currency();
}
