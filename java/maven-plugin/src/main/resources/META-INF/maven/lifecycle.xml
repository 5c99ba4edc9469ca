<?xml version="1.0" encoding="UTF-8"?>
<!-- What `annotate` runs first: the tests, under an agent that learns. -->
<lifecycles>
  <lifecycle>
    <id>learn</id>
    <phases>
      <phase>
        <id>initialize</id>
        <executions>
          <execution>
            <goals><goal>prepare-agent</goal></goals>
            <configuration><learn>true</learn></configuration>
          </execution>
        </executions>
      </phase>
    </phases>
  </lifecycle>
</lifecycles>
