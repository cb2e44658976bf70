package zoo;

public final class Link {
  private final Link next;

  public Link(Link next) {
    this.next = next;
  }

  public int countFrom(int start) {
    int length = start;
    for (Link link = this; link != null; link = link.next) {
      length++;
    }
    return length;
  }
}
