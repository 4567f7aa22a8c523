<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.cordon</groupId>
    <artifactId>cordon</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>cordon-schemas</artifactId>
  <description>Avro schemas, topic names and the wire format.</description>

  <dependencies>
    <dependency>
      <groupId>org.apache.avro</groupId>
      <artifactId>avro</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- Avro's plugin looks only at the top file's time, and would miss a change to an import. -->
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <executions>
          <execution>
            <phase>initialize</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <executable>find</executable>
              <workingDirectory>src/main/avro</workingDirectory>
              <commandlineArgs>. -name *.avdl -newer topics.avdl -exec touch topics.avdl ;</commandlineArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.apache.avro</groupId>
        <artifactId>avro-maven-plugin</artifactId>
        <version>${avro.version}</version>
        <executions>
          <execution>
            <goals>
              <goal>idl</goal>
            </goals>
            <configuration>
              <includes>
                <include>topics.avdl</include>
              </includes>
              <recordSpecificClass>dev.cordon.schemas.TrustedRecord</recordSpecificClass>
              <stringType>String</stringType>
              <createSetters>false</createSetters>
              <gettersReturnOptional>true</gettersReturnOptional>
              <optionalGettersForNullableFieldsOnly>true</optionalGettersForNullableFieldsOnly>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
