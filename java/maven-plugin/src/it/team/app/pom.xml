<project>
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>com.acme</groupId><artifactId>team</artifactId><version>1</version></parent>
  <artifactId>app</artifactId>
  <dependencies>
    <dependency><groupId>com.acme</groupId><artifactId>core</artifactId><version>1</version></dependency>
    <!-- It breaks contracts of its own in every parse. -->
    <dependency><groupId>org.jsoup</groupId><artifactId>jsoup</artifactId><version>1.21.1</version></dependency>
  </dependencies>
  <build>
    <!-- With any extension, this module loads the plugin for itself. -->
    <extensions>
      <extension><groupId>org.jspecify</groupId><artifactId>jspecify</artifactId><version>1.0.0</version></extension>
    </extensions>
    <plugins>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <version>3.6.0</version>
        <executions><execution><goals><goal>shade</goal></goals></execution></executions>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <version>3.5.4</version>
        <executions><execution><goals><goal>integration-test</goal><goal>verify</goal></goals></execution></executions>
      </plugin>
    </plugins>
  </build>
</project>
