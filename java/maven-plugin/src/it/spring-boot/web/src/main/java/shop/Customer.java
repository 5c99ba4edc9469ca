package shop;

import java.net.URI;
import java.net.http.*;

class Customer {
  static String visit(String port) throws Exception {
    StringBuilder answers = new StringBuilder();
    for (String call :
        new String[] {"products {\"name\":\"tea\"}", "products {}", "successor?id=1", "shelf?name=rum"}) {
      String[] parts = call.split(" ");
      var request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + "/" + parts[0]));
      if (parts.length > 1) {
        request.header("Content-Type", "application/json").POST(HttpRequest.BodyPublishers.ofString(parts[1]));
      }
      var response = HttpClient.newHttpClient().send(request.build(), HttpResponse.BodyHandlers.ofString());
      answers.append(response.statusCode() == 200 ? response.body() : response.statusCode()).append("; ");
    }
    return answers.toString();
  }
}
