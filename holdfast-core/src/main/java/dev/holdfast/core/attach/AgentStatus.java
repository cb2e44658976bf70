package dev.holdfast.core.attach;

import dev.holdfast.agent.recording.Counts;
import java.nio.file.Path;

/** What the agent in a running JVM is doing, and what it has recorded so far. */
public record AgentStatus(boolean paused, Path recording, Counts counts) {}
