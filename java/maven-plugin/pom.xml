<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <!-- The group of every artifact, and the id of the Gradle plugin. The scripts and that plugin read it here. -->
  <groupId>nullrtc</groupId>
  <artifactId>nullrtc-maven-plugin</artifactId>
  <version>0.1.0</version>
  <packaging>maven-plugin</packaging>
  <name>nullrtc</name>
  <description>Makes Java's nullness annotations true while the tests run.</description>

  <prerequisites>
    <maven>3.6.3</maven>
  </prerequisites>

  <properties>
    <maven.compiler.release>8</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <project.build.outputTimestamp>2026-01-01T00:00:00Z</project.build.outputTimestamp>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.apache.maven</groupId>
      <artifactId>maven-core</artifactId>
      <version>3.8.7</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.maven.plugin-tools</groupId>
      <artifactId>maven-plugin-annotations</artifactId>
      <version>3.15.2</version>
      <scope>provided</scope>
    </dependency>
    <!-- For Xpp3Dom, which Maven itself supplies. Naming it keeps Maven 3.8 from adding a version of 2005. -->
    <dependency>
      <groupId>org.codehaus.plexus</groupId>
      <artifactId>plexus-utils</artifactId>
      <version>3.6.0</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.3.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.14.1</version>
        <configuration>
          <compileSourceRoots>
            <root>${project.basedir}/src/main/java</root>
            <root>${project.basedir}/../build-support/src/main/java</root>
          </compileSourceRoots>
          <proc>none</proc>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-plugin-plugin</artifactId>
        <version>3.15.2</version>
        <configuration>
          <goalPrefix>nullrtc</goalPrefix>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.5.4</version>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <version>3.4.2</version>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- scripts/test-plugins turns this on, once it has installed the plugin into that repository. -->
    <profile>
      <id>tests</id>
      <activation>
        <property><name>nullrtc.repository</name></property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <compilerArgs><arg>-Xlint:all,-options</arg><arg>-Werror</arg></compilerArgs>
            </configuration>
          </plugin>
          <plugin>
            <artifactId>maven-invoker-plugin</artifactId>
            <version>3.9.1</version>
            <configuration>
              <localRepositoryPath>${nullrtc.repository}</localRepositoryPath>
              <cloneProjectsTo>${project.build.directory}/it with a space</cloneProjectsTo>
              <cloneClean>true</cloneClean>
              <pomIncludes><pomInclude>*</pomInclude></pomIncludes>
              <preBuildHookScript>prepare</preBuildHookScript>
              <postBuildHookScript>verify</postBuildHookScript>
              <scriptVariables>
                <examples>${project.basedir}/../../examples</examples>
                <oldest>${nullrtc.oldest}</oldest>
              </scriptVariables>
              <parallelThreads>2</parallelThreads>
              <streamLogsOnFailures>true</streamLogsOnFailures>
              <failIfNoProjects>true</failIfNoProjects>
            </configuration>
            <executions>
              <execution><goals><goal>run</goal></goals></execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
