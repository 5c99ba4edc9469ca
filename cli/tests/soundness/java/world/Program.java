package world;

import java.util.*;
import org.jspecify.annotations.*;

/** What every generated program starts from. It is never instrumented. */
@NullMarked
public abstract class Program {
  public Object solid = "value";
  public @Nullable Object loose = World.maybe();
  public Object[] row = World.cells();
    public List<Object> list = Arrays.asList(World.cells());
    public Map<Object, Object> map = new HashMap<>();

  public abstract @Nullable Object run(int method);

  public interface Step {
    Object apply(@Nullable Object value);
  }
}
