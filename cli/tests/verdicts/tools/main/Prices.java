import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

@NullMarked
public interface Prices {
  @Nullable String find(String item);

  String currency();
}
