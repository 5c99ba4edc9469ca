package app;

import tools.jackson.databind.ObjectMapper;

public class Main {
  private static final ObjectMapper MAPPER = new ObjectMapper();

  public static void main(String[] arguments) {
    echo(AnnotatedFields.class, "{'name': 'Ada'}");
    echo(AnnotatedSetters.class, "{'name': 'Ada', 'other': null}");
    echo(AnnotatedGetters.class, "{'name': 'Ada', 'active': true}");
    echo(Created.class, "{'name': 'Ada'}");
    echo(Tagged.class, "{'name': 'Ada', 'note': null}");
    echo(Built.class, "{'name': 'Ada'}");
    echo(Node.class, "{'@type': 'folder', 'leaves': [{'label': ' '}]}");
  }

  static String echo(Class<?> type, String json) {
    String again = MAPPER.writeValueAsString(MAPPER.readValue(json.replace('\'', '"'), type));
    System.out.println(again);
    return again;
  }
}
