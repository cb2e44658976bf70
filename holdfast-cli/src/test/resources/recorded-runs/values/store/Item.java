package store;

import orm.Mapper;

public class Item implements java.io.Serializable {
  private static int fee;
  private static String currency = "EUR";
  private int price;

  public int getPrice() {
    return price;
  }

  public static String formatFee() {
    return fee + " " + currency;
  }

  public String toJson() throws Exception {
    return "{price: " + Mapper.getField(Item.class, "price").get(this) + "}";
  }

  public Object readPrice() throws Throwable {
    return Mapper.readByHandle(this, "price");
  }

  public int getPriceOfCopy() throws Exception {
    return ((Item) Mapper.copy(this)).price;
  }

  public void reprice(int newPrice) throws Exception {
    Mapper.getField(Item.class, "price").setInt(this, newPrice);
  }
}
