package org.hibernate.collection.spi;

import java.util.AbstractList;
import java.util.Collections;
import java.util.List;

/** Stands in for a lazy collection: it has no content until it is first used. */
public class PersistentBag extends AbstractList<String> {
  private List<String> bag;

  @Override
  public String get(int index) {
    return bag.get(index);
  }

  @Override
  public int size() {
    bag = Collections.singletonList("loaded");
    return 1;
  }
}
