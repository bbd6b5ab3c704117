<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.nameplate</groupId>
    <artifactId>nameplate-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>nameplate-metadata-client</artifactId>
  <description>A machine seen from inside: DMI, config drives, metadata services</description>

  <dependencies>
    <dependency>
      <groupId>dev.nameplate</groupId>
      <artifactId>nameplate-process</artifactId>
    </dependency>
    <dependency>
      <groupId>io.quarkus</groupId>
      <artifactId>quarkus-rest-client</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.failsafe</groupId>
      <artifactId>failsafe</artifactId>
      <version>3.3.2</version>
    </dependency>
    <dependency>
      <groupId>com.github.stephenc.java-iso-tools</groupId>
      <artifactId>loop-fs-iso-impl</artifactId>
      <version>2.0.1</version>
      <exclusions>
        <!-- Quarkus brings its own bridge, which needs no discovery at run time. -->
        <exclusion>
          <groupId>commons-logging</groupId>
          <artifactId>commons-logging</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.jboss.logging</groupId>
      <artifactId>commons-logging-jboss-logging</artifactId>
    </dependency>
    <dependency>
      <groupId>de.waldheinz</groupId>
      <artifactId>fat32-lib</artifactId>
      <version>0.6.5</version>
    </dependency>
  </dependencies>
</project>
