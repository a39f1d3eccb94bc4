<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.gleba</groupId>
    <artifactId>gleba-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>gleba-examples</artifactId>
  <description>Example programs, all run by the tests.</description>

  <dependencies>
    <dependency>
      <groupId>org.gleba</groupId>
      <artifactId>gleba</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.gleba</groupId>
      <artifactId>gleba-repl</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- For JavaAppTest, which starts Maven. -->
          <systemPropertyVariables>
            <gleba.version>${project.version}</gleba.version>
            <gleba.maven>${maven.home}</gleba.maven>
            <gleba.repository>${settings.localRepository}</gleba.repository>
          </systemPropertyVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
