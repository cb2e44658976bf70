package dev.holdfast.golden.command;

import java.util.List;

/**
 * A program and its arguments, ready to start.
 *
 * @param readsInput whether the command ended in {@code < {}}
 */
public record Invocation(List<String> words, boolean readsInput) {}
