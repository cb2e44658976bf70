package dev.holdfast.core.write;

/**
 * A call that an existing test pins, and that now ends another way.
 *
 * @param test Class#method of the existing test
 */
public record Conflict(String test, String call, String pinned, String now) {}
