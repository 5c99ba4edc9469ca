package shop;

import java.util.Map;

public class Steps {
  public static void main(String[] steps) {
    for (String step : steps) {
      switch (step) {
        case "ranks" -> {
          Ranks ranks = new Ranks();
          ranks.hasTolerated();
          ranks.width();
          ranks.relabel();
          ranks.handedOut();
          ranks.tag();
          ranks.forJdk();
          ranks.order();
          new Ranks.Late().scan();
          Bare.run();
        }
        case "meant" -> {
          Claims claims = new Claims();
          claims.late();
          claims.forget();
          claims.name();
          Claims.partOf(new Claims.Built());
          Claims.sure(Map.of("key", "tea"));
        }
        case "false" -> Claims.find(Map.of());
        case "second" -> new Pair().fill();
        case "first" -> new Pair().fillFirst();
        default -> Pair.sworn();
      }
    }
  }
}
