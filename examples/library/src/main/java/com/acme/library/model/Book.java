package com.acme.library.model;

public record Book(String isbn, String title, int copies, boolean referenceOnly) {}
