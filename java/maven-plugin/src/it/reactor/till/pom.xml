<project>
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>com.acme</groupId><artifactId>shop</artifactId><version>1</version></parent>
  <artifactId>till</artifactId>
  <dependencies>
    <dependency><groupId>com.acme</groupId><artifactId>stock</artifactId><version>1</version></dependency>
  </dependencies>
</project>
