<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.meshc</groupId>
    <artifactId>meshc</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>meshc-compiler</artifactId>
  <description>Names and units, elaboration, placement, checks and studies.</description>

  <dependencies>
    <dependency>
      <groupId>org.meshc</groupId>
      <artifactId>meshc-grammar</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.meshc</groupId>
      <artifactId>meshc-stdlib</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.meshc</groupId>
      <artifactId>meshc-runtime</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-lang3</artifactId>
      <version>3.18.0</version>
    </dependency>
  </dependencies>
</project>
