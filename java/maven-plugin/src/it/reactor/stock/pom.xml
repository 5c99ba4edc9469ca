<project>
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>com.acme</groupId><artifactId>shop</artifactId><version>1</version></parent>
  <artifactId>stock</artifactId>
</project>
