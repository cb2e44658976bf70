package store;

public class Tree {
  private Tree left;
  private Tree right;

  public static Tree createShared(int depth) {
    Tree tree = new Tree();
    if (depth > 0) {
      tree.left = createShared(depth - 1);
      tree.right = tree.left;
    }
    return tree;
  }

  public int getHeight() {
    return left == null ? 0 : 1 + left.getHeight();
  }

  public long getNodeCount() {
    return left == null ? 1 : 1 + left.getNodeCount() + right.getNodeCount();
  }
}
