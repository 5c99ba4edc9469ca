<project>
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>com.acme</groupId><artifactId>team</artifactId><version>1</version></parent>
  <artifactId>core</artifactId>
</project>
