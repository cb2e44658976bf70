package com.acme.library;

import java.time.Clock;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.web.context.WebServerPortFileWriter;
import org.springframework.context.annotation.Bean;

@SpringBootApplication
public class LibraryApplication {
  public static void main(String[] args) {
    SpringApplication application = new SpringApplication(LibraryApplication.class);
    // Tells scripts that the server is up, and where.
    application.addListeners(new WebServerPortFileWriter("target/port"));
    application.run(args);
  }

  @Bean
  Clock clock() {
    return Clock.systemDefaultZone();
  }
}
