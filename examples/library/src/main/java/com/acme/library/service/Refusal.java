package com.acme.library.service;

/** The library's rules do not allow what was asked. */
public class Refusal extends RuntimeException {
  public Refusal(String message) {
    super(message);
  }
}
