package app;

import com.fasterxml.jackson.annotation.*;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.*;
import tools.jackson.databind.annotation.*;
import java.util.*;
import org.jspecify.annotations.Nullable;

class AnnotatedFields {
  @JsonProperty private String name;
  @JsonProperty private @Nullable String note;
}

class AnnotatedSetters {
  private String name;
  private final Map<String, @Nullable Object> rest = new TreeMap<>();

  public String getName() {
    return name;
  }

  @JsonProperty
  public void setName(String name) {
    this.name = name;
  }

  @JsonAnyGetter
  public Map<String, @Nullable Object> rest() {
    return rest;
  }

  @JsonAnySetter
  public void put(String key, @Nullable Object value) {
    rest.put(key, value);
  }
}

/** Jackson takes the annotation of a getter for the whole property, and writes the private field. */
class AnnotatedGetters {
  private String name;
  private Boolean active;

  private AnnotatedGetters() {}

  @JsonProperty
  public String getName() {
    return name;
  }

  @JsonProperty
  public Boolean isActive() {
    return active;
  }
}

/** Shows any field that nullrtc adds. */
@JsonAutoDetect(fieldVisibility = JsonAutoDetect.Visibility.ANY)
class Created {
  private final String name;
  private final @Nullable String note;

  @JsonCreator
  Created(@JsonProperty("name") String name, @JsonProperty("note") @Nullable String note) {
    this.name = name;
    this.note = note;
  }
}

record Tagged(String name, @Nullable String note, List<String> tags) {
  Tagged {
    tags = tags == null ? List.of() : tags;
  }
}

@JsonDeserialize(builder = Built.Builder.class)
class Built {
  public final String name;

  private Built(String name) {
    this.name = name;
  }

  static class Builder {
    private @Nullable String name;

    Builder withName(String name) {
      this.name = name;
      return this;
    }

    Built build() {
      return new Built(Objects.requireNonNull(name));
    }
  }
}

@JsonTypeInfo(use = JsonTypeInfo.Id.NAME)
@JsonSubTypes(@JsonSubTypes.Type(value = Folder.class, name = "folder"))
interface Node {}

class Folder implements Node {
  @JsonManagedReference public List<Leaf> leaves = new ArrayList<>();
}

class Leaf {
  @JsonBackReference public Folder folder;

  @JsonDeserialize(using = BlankAsNull.class)
  public @Nullable String label;
}

class BlankAsNull extends ValueDeserializer<@Nullable String> {
  @Override
  public @Nullable String deserialize(JsonParser parser, DeserializationContext context) {
    return parser.getText().isBlank() ? null : parser.getText();
  }
}

/** Nothing in it says that a framework fills it. */
class Bare {
  public String name;
}
