<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.cordon</groupId>
    <artifactId>cordon</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>cordon-gateway-service</artifactId>
  <description>The way in: tasks and the agent API. Assigns runs to nodes and admits their reports.</description>

  <dependencies>
    <dependency>
      <groupId>io.modelcontextprotocol.sdk</groupId>
      <artifactId>mcp-json-jackson3</artifactId>
      <version>2.2.0</version>
      <exclusions>
        <!-- Its schemas are JSON, and Spring would offer YAML on every route. -->
        <exclusion>
          <groupId>tools.jackson.dataformat</groupId>
          <artifactId>jackson-dataformat-yaml</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.netty</groupId>
      <artifactId>netty-codec-http</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.cordon</groupId>
      <artifactId>cordon-platform</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.cordon</groupId>
      <artifactId>cordon-schemas</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
