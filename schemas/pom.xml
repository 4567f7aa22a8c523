<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.cordon</groupId>
    <artifactId>cordon</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>cordon-schemas</artifactId>
  <description>All that a Java producer or auditor needs: the schemas, the wire format and the fold.</description>

  <dependencies>
    <dependency>
      <groupId>org.apache.avro</groupId>
      <artifactId>avro</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka-clients</artifactId>
    </dependency>
    <dependency>
      <groupId>org.pcollections</groupId>
      <artifactId>pcollections</artifactId>
      <version>4.0.2</version> <!-- As the embedded broker has. -->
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
                <include>identities.avdl</include>
                <include>service-state.avdl</include>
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
      <!-- Other modules' tests tell runs' histories with Story. The jar must exist even when they are skipped. -->
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>test-jar</goal>
            </goals>
            <configuration>
              <skip>false</skip>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
