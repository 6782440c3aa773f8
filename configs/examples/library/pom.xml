<?xml version="1.0" encoding="UTF-8"?>
<!-- A project that uses rankwarp as a library. With JAVA_HOME at a JDK 25:
       mvn package
       "$JAVA_HOME/bin/java" -cp 'target/classes:target/dependency/*' Scaling -->
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>org.example</groupId>
  <artifactId>scaling</artifactId>
  <version>1</version>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.release>25</maven.compiler.release>
    <!-- The folder maven/ of an unpacked release. Elsewhere, write file:///path/to/rankwarp-0.1.0/maven. -->
    <rankwarp.repository>${project.baseUri}../../../maven</rankwarp.repository>
  </properties>

  <repositories>
    <repository>
      <id>rankwarp</id>
      <url>${rankwarp.repository}</url>
    </repository>
  </repositories>

  <dependencies>
    <dependency>
      <groupId>org.rankwarp</groupId>
      <artifactId>simulator</artifactId>
      <version>0.1.0</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.3.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.14.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.5.4</version>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <version>3.4.2</version>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.11.0</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
