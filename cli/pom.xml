<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.nameplate</groupId>
    <artifactId>nameplate-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>nameplate-cli</artifactId>
  <description>Audits, explains and fixes node identity</description>

  <dependencies>
    <dependency>
      <groupId>dev.nameplate</groupId>
      <artifactId>nameplate-cluster</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.nameplate</groupId>
      <artifactId>nameplate-cloud-config</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.nameplate</groupId>
      <artifactId>nameplate-inventory</artifactId>
    </dependency>
    <dependency>
      <groupId>commons-codec</groupId>
      <artifactId>commons-codec</artifactId>
    </dependency>
    <dependency>
      <groupId>io.quarkus</groupId>
      <artifactId>quarkus-picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>io.quarkus</groupId>
      <artifactId>quarkus-kubernetes-client</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.nameplate</groupId>
      <artifactId>nameplate-testbed</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>io.quarkus</groupId>
        <artifactId>quarkus-maven-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
