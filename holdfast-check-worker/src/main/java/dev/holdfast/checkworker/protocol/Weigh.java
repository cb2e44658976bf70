package dev.holdfast.checkworker.protocol;

/** Asks a worker to collect its garbage. The answer is the bytes it still holds, as a Long. */
public enum Weigh {
  NOW
}
