<project>
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>shop</groupId><artifactId>parent</artifactId><version>1-SNAPSHOT</version></parent>
  <artifactId>limits</artifactId>
</project>
