<project>
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>shop</groupId><artifactId>parent</artifactId><version>1-SNAPSHOT</version></parent>
  <artifactId>labeller</artifactId>
  <properties><maven.compiler.proc>none</maven.compiler.proc></properties>
</project>
