package zoo;

public class Cat implements Animal, Comparable<Cat> {
  private final String name;
  private int lives = 9;
  private Cat friend;

  public Cat(String name) {
    this.name = name;
  }

  @Override
  public String name() {
    return name;
  }

  public int getLives() {
    return lives;
  }

  public void fall() {
    lives--;
  }

  public void setFriend(Cat friend) {
    this.friend = friend;
  }

  public boolean isLovedBack() {
    return friend != null && friend.friend == this;
  }

  public String sound() {
    return "meow";
  }

  @Override
  public int compareTo(Cat other) {
    return name.compareTo(other.name);
  }

  public class Collar {
    public String label() {
      return name + "'s";
    }
  }

  public static class Lion extends Cat {
    public Lion(String name) {
      super(name);
    }

    @Override
    public String sound() {
      return super.sound().replace("me", "gr") + "l";
    }
  }
}
