package dev.holdfast.report.model;

/** A call of Class#method that gave no test. */
public record Dropped(String method, String cause, String remedy, String detail) {}
