package dev.holdfast.worker.protocol;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** Something that a worker tells the controller. */
public interface Message extends Serializable {
  /** Sent before a piece of work, so that a hang or a crash has an owner. */
  final class Started implements Message {
    private static final long serialVersionUID = 1L;

    /** Stable between workers: a fresh one is told to skip what was already started. */
    public final String unit;

    /** What to show as progress. */
    public final String activity;

    /** The worker counts as hung when it is silent for this long. */
    public final long allowanceMillis;

    public Started(String unit, String activity, long allowanceMillis) {
      this.unit = unit;
      this.activity = activity;
      this.allowanceMillis = allowanceMillis;
    }
  }

  /** A call that could not become a test. */
  final class Dropped implements Message {
    private static final long serialVersionUID = 1L;

    /** Ends the detail of a call whose loss costs no branch. */
    public static final String REACHED_ANYWAY = "other tests reach its code";

    public final DropReason reason;

    /** Class#method. */
    public final String method;

    public final String detail;

    public Dropped(DropReason reason, String method, String detail) {
      this.reason = reason;
      this.method = method;
      this.detail = detail;
    }
  }

  /** Branches that a real run reached: the most that its tests can keep. */
  final class Reached implements Message {
    private static final long serialVersionUID = 1L;

    public final long[] branches;

    public Reached(long[] branches) {
      this.branches = branches;
    }
  }

  /** Methods that a real run entered, identified as a draft's entries are. */
  final class Entered implements Message {
    private static final long serialVersionUID = 1L;

    public final long[] entries;

    public Entered(long[] entries) {
      this.entries = entries;
    }
  }

  /** The slots that one walk, or the newest recording alone, reached. */
  final class Visited implements Message {
    private static final long serialVersionUID = 1L;

    public final long[] slots;

    public Visited(long[] slots) {
      this.slots = slots;
    }
  }

  /** A real call in words, with its secrets replaced. */
  final class Sample implements Message {
    private static final long serialVersionUID = 1L;

    /** Class#method and its descriptor. */
    public final String method;

    public final List<String> arguments = new ArrayList<>();
    public final List<String> types = new ArrayList<>();
    public final String outcome;

    public Sample(String method, String outcome) {
      this.method = method;
      this.outcome = outcome;
    }
  }

  /** Secrets that a replay came across were replaced. */
  final class Masked implements Message {
    private static final long serialVersionUID = 1L;

    public final long count;

    public Masked(long count) {
      this.count = count;
    }
  }

  /** A remark for the summary. Equal remarks are shown once. */
  final class Note implements Message {
    private static final long serialVersionUID = 1L;

    public final String text;

    public Note(String text) {
      this.text = text;
    }
  }

  /** The task is finished. */
  final class Done implements Message {
    private static final long serialVersionUID = 1L;
  }
}
