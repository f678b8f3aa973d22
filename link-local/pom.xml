<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.linkshard</groupId>
    <artifactId>linkshard</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>link-local</artifactId>
  <description>Runs the whole system on one machine; holds the system tests and benchmarks.</description>

  <properties>
    <start-class>io.linkshard.local.Launcher</start-class>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.linkshard</groupId>
      <artifactId>link-common</artifactId>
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
