<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.nameplate</groupId>
    <artifactId>nameplate-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>nameplate-scenarios</artifactId>
  <description>End-to-end tests, the demo and the benchmarks</description>

  <dependencies>
    <dependency>
      <groupId>dev.nameplate</groupId>
      <artifactId>nameplate-testbed</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.nameplate</groupId>
      <artifactId>nameplate-cluster</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.rest-assured</groupId>
      <artifactId>rest-assured</artifactId>
      <scope>test</scope>
    </dependency>
    <!-- rest-assured needs it, and Quarkus's BOM leaves it out. -->
    <dependency>
      <groupId>org.jboss.logging</groupId>
      <artifactId>commons-logging-jboss-logging</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
