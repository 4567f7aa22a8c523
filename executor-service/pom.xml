<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.cordon</groupId>
    <artifactId>cordon</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>cordon-executor-service</artifactId>
  <description>Sandboxes, commands and the guest.</description>

  <dependencies>
    <dependency>
      <groupId>dev.cordon</groupId>
      <artifactId>cordon-platform</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.cordon</groupId>
      <artifactId>cordon-platform</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <executions>
          <execution>
            <id>guest</id>
            <phase>process-resources</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <executable>sh</executable>
              <arguments>
                <argument>${project.basedir}/build-guest</argument>
                <argument>${project.build.outputDirectory}/dev/cordon/executor/layout</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
